import json
import os
import re
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import overload

from barb._core import MAX_TEXT_BYTES, Error, Options
from barb._engine import Engine, default_engine, load_folder
from barb._result import Category, Result, Sensitivity, Span

TEXTS_PER_TASK = 16
SURROGATE = re.compile("[\ud800-\udfff]")

parse_options = lru_cache(maxsize=32)(Options.parse)


class Detector:
    """Marks toxic words. A detector may be shared between threads, and pickled.

    `model` is a bundle's folder. `categories` are the ones to mark (default: all); `allowed_words` are never
    marked and `marked_words` always. A list of texts is spread over `threads` (default: every core).
    """

    def __init__(
        self,
        model: str | os.PathLike[str] | None = None,
        *,
        sensitivity: Sensitivity = "normal",
        categories: Iterable[Category] | None = None,
        allowed_words: Iterable[str] = (),
        marked_words: Iterable[str] = (),
        threads: int | None = None,
    ) -> None:
        if threads is not None and (not isinstance(threads, int) or threads < 1):
            raise Error("threads must be a whole number from 1")
        options: dict[str, object] = {
            "sensitivity": sensitivity,
            "allowedWords": to_list("allowed_words", allowed_words),
            "markedWords": to_list("marked_words", marked_words),
        }
        if categories is not None:
            options["categories"] = to_list("categories", categories)
        # Only what pickles is kept. The default model travels as None, since every worker has it.
        self._options = well_formed(json.dumps(options, ensure_ascii=False))
        self._threads = threads
        self._model = None if model is None else load_folder(Path(model))
        # Both are cached, and any fault in them shows now.
        parse_options(self._options)
        if model is None:
            default_engine()

    @property
    def _engine(self) -> Engine:
        return self._model or default_engine()

    @property
    def languages(self) -> list[str]:
        """The BCP 47 tags of the languages that the model covers."""
        return list(self._engine.manifest["languages"])

    @overload
    def detect(self, text: str) -> Result: ...  # type: ignore[overload-overlap]
    @overload
    def detect(self, text: Iterable[str]) -> list[Result]: ...
    def detect(self, text: str | Iterable[str]) -> Result | list[Result]:
        """Gives one result for a text, and a list for several. A text over 1 MiB of UTF-8 is refused."""
        if isinstance(text, str) or not isinstance(text, Iterable):
            return self._detect_one(text)
        texts = to_list("text", text)
        starts = range(0, len(texts), TEXTS_PER_TASK)
        threads = min(self._threads or usable_cores(), len(starts))
        if threads <= 1:
            return self._detect_part(texts, 0, len(texts))
        with ThreadPoolExecutor(threads) as pool:
            parts = pool.map(lambda start: self._detect_part(texts, start, TEXTS_PER_TASK), starts)
            return [result for part in parts for result in part]

    def _detect_part(self, texts: list[str], start: int, count: int) -> list[Result]:
        results: list[Result] = []
        try:
            for text in texts[start : start + count]:
                results.append(self._detect_one(text))
        except (Error, TypeError) as error:
            raise type(error)(f"texts[{start + len(results)}]: {error}") from None
        return results

    def _detect_one(self, text: str) -> Result:
        if not isinstance(text, str):
            raise TypeError(f"a text must be a str, not {type(text).__name__} (on a column, use fillna(''))")
        if len(text) > MAX_TEXT_BYTES:
            raise Error(f"the text has {len(text)} characters, over the limit of 1 MiB")
        try:
            encoded = text.encode()
        except UnicodeEncodeError:
            encoded = well_formed(text).encode()
        fields = json.loads(self._engine.run(encoded, parse_options(self._options)))
        spans = [Span(**span | {"text": text[span["start"] : span["end"]]}) for span in fields.pop("spans")]
        return Result(**fields, spans=spans, text=text)


def well_formed(text: str) -> str:
    """A lone surrogate becomes U+FFFD, which is one code point too, so offsets hold."""
    return SURROGATE.sub("\ufffd", text)


def to_list(name: str, values: Iterable[str]) -> list[str]:
    # Iterating over these would quietly give letters, numbers, keys or column names.
    if isinstance(values, str | bytes | Mapping) or getattr(values, "ndim", 1) != 1:
        raise TypeError(f"{name} must be a list of str, not {type(values).__name__}")
    return list(values)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
