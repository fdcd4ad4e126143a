"""Compares Barb's tokenizers with Hugging Face's: `check` for ids and offsets, `bench` for speed."""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
import unicodedata
from collections import Counter
from pathlib import Path

import tokenizers
from huggingface_hub import hf_hub_download

CHECKPOINTS = [
    "sentence-transformers/all-MiniLM-L6-v2",
    "google-bert/bert-base-cased",
    "google-bert/bert-base-multilingual-cased",
    "FacebookAI/roberta-base",
    "FacebookAI/xlm-roberta-base",
    "albert/albert-base-v2",
]

FRAGMENTS = [
    *" \t\n\r\0\x0b\x1c\x7f\x85\xa0\xad\u200b\u200d\u2028\u3000\ufeff\ufffd\ue000",
    *"\u0301\u0323\u0e33\u093e\ufe0f",
    *"aZ09.,'\"`’$^_-…İıßΣǅéÅﬁ½²™ｉ①´漢豈かｶﾞ한ᄒ\u1161я▁Ġ🙄𝐢𐐀",
    *[
        "  ",
        "   ",
        "\r\n",
        "''",
        "``",
        "'s",
        "'LL",
        "'re",
        "idiot",
        "You",
        "unaffable",
        "##ing",
        "[SEP",
        "👩‍👩‍👧",
        "🇫🇷",
    ],
]


def semeval_posts(data: Path) -> list[str]:
    posts = []
    for split in ("train", "trial", "test"):
        with (data / f"semeval2021/tsd_{split}.csv").open(encoding="utf-8", newline="") as file:
            posts += [row["text"] for row in csv.DictReader(file)]
    return posts


def news_sentences(data: Path) -> list[str]:
    files = sorted((data / "ntrex").glob("newstest*.txt"))
    return [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]


def awkward_texts() -> list[str]:
    generator = random.Random(1)
    mixtures = ["".join(generator.choices(FRAGMENTS, k=generator.randint(1, 10))) for _ in range(20_000)]
    return ["", "a" * 100, "a" * 101, "é" * 100, "xyz" * 2000, "a" + "\u0301" * 2000, *mixtures]


def single_characters() -> list[str]:
    """Each character whose category is as in Unicode 3.2, since the reference's tables are old."""
    characters = map(chr, range(0x30000))
    settled = (c for c in characters if unicodedata.ucd_3_2_0.category(c) == unicodedata.category(c))
    return [f"a{c}b" for c in settled if unicodedata.category(c) not in ("Cn", "Cs", "Co")]


def load_reference(path: str) -> tokenizers.Tokenizer:
    reference = tokenizers.Tokenizer.from_file(path)
    reference.no_padding()
    reference.no_truncation()
    reference.encode_special_tokens = True  # a typed "[SEP]" is ordinary text
    return reference


def run_barb(program: Path, mode: str, path: str, texts: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "texts.json"
        file.write_text(json.dumps(texts), encoding="utf-8")
        return subprocess.check_output([program, mode, path, file], text=True).splitlines()


def misaligns(reference: tokenizers.Tokenizer) -> set[str]:
    """Controls that SentencePiece's table deletes, after which the reference's offsets are shifted."""
    if not isinstance(reference.model, tokenizers.models.Unigram):
        return set()
    return {chr(code) for code in range(0xA0) if not reference.normalizer.normalize_str(chr(code))}


def compare(program: Path, path: str, reference: tokenizers.Tokenizer, texts: list[str]) -> Counter[str]:
    excused = misaligns(reference)
    verdicts: Counter[str] = Counter()
    for text, line in zip(texts, run_barb(program, "dump", path, texts), strict=True):
        encoding = reference.encode(text, add_special_tokens=False)
        tokens = zip(encoding.ids, encoding.offsets, strict=True)
        expected = "".join(f"{id_} {start} {end} " for id_, (start, end) in tokens)
        if line == expected:
            verdicts["equal"] += 1
        elif excused.intersection(text) and line.split()[::3] == expected.split()[::3]:
            verdicts["equal in ids, where the reference misaligns a deleted control"] += 1
        else:
            verdicts["DIFFERENT"] += 1
            if verdicts["DIFFERENT"] <= 5:
                print(f"  {text[:80]!a}\n    reference: {expected[:160]}\n    Barb:      {line[:160]}")
    return verdicts


def check(program: Path, name: str, path: str, corpora: dict[str, list[str]]) -> bool:
    reference = load_reference(path)
    passed = True
    for corpus, texts in corpora.items():
        verdicts = compare(program, path, reference, texts)
        summary = "; ".join(f"{count:,} {verdict}" for verdict, count in verdicts.most_common())
        print(f"{name}, {len(texts):,} {corpus} texts: {summary}", flush=True)
        passed &= verdicts["equal"] > 0 and verdicts["DIFFERENT"] == 0
    return passed


def time_reference(path: str, texts: list[str]) -> tuple[float, float]:
    started = time.perf_counter()
    reference = load_reference(path)
    loaded = time.perf_counter()
    reference.encode_batch(texts, add_special_tokens=False)
    return loaded - started, time.perf_counter() - loaded


def bench(program: Path, name: str, path: str, corpora: dict[str, list[str]]) -> None:
    """The best of three cold runs on one thread. Both sides compute offsets; the reference gets one batch."""
    for corpus, texts in corpora.items():
        ours = [
            [float(field) for field in run_barb(program, "time", path, texts)[0].split()] for _ in range(3)
        ]
        theirs = [time_reference(path, texts) for _ in range(3)]
        load, encode = (min(run[column] for run in ours) for column in (0, 1))
        peer_load, peer_encode = (min(run[column] for run in theirs) for column in (0, 1))
        megabytes = sum(len(text.encode()) for text in texts) / 1e6
        print(
            f"{name}, {corpus}: {megabytes / encode:.1f} MB/s against {megabytes / peer_encode:.1f}"
            f" ({peer_encode / encode:.1f}x); loads in {load * 1e3:.0f} ms against {peer_load * 1e3:.0f}",
            flush=True,
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=["check", "bench"])
    parser.add_argument("program", type=Path, help="the tokenize program")
    parser.add_argument("data", type=Path, help="the folder that holds semeval2021/ and ntrex/")
    parser.add_argument("checkpoints", nargs="*", default=CHECKPOINTS, help="Hugging Face names")
    arguments = parser.parse_args()

    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    print(f"tokenizers {tokenizers.__version__}")
    corpora = {"SemEval": semeval_posts(arguments.data), "NTREX": news_sentences(arguments.data)}
    paths = {name: hf_hub_download(name, "tokenizer.json") for name in arguments.checkpoints}
    if arguments.mode == "bench":
        for name, path in paths.items():
            bench(arguments.program, name, path, corpora)
        return 0
    corpora |= {"awkward": awkward_texts(), "one-character": single_characters()}
    verdicts = [check(arguments.program, name, path, corpora) for name, path in paths.items()]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
