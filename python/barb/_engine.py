"""A checked bundle on ONNX Runtime."""

import hashlib
import json
import os
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from barb._core import Error, Job, Options, Pipeline, check_graph

# ONNX Runtime's wheels report usage to their maker unless this is set before they load.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
import onnxruntime  # noqa: E402

OUTPUTS = ["token_logits", "post_logits"]
FATAL_ONLY = 4


class Engine:
    """Immutable once loaded, so threads and detectors share one."""

    def __init__(self, read: Callable[[str], bytes]) -> None:
        # Kept for pickling: the folder may not exist where the pickle is loaded.
        self._files = {"barb.json": read("barb.json")}
        self._pipeline = Pipeline(self._files["barb.json"])
        self.manifest: dict[str, Any] = json.loads(self._pipeline.manifest())
        self._graphs = []
        for member in self.manifest["members"]:
            for name in (member["tokenizer"], member["graph"], member["weights"]):
                contents = self._files[name] = read(name)
                self._pipeline.check_file(name, len(contents), hashlib.sha256(contents).hexdigest())
            self._pipeline.add_tokenizer(self._files[member["tokenizer"]])
            self._graphs.append((member["graph"], self._open(member["graph"], member["weights"])))

    def _open(self, graph: str, weights: str) -> onnxruntime.InferenceSession:
        check_graph(graph, self._files[graph], weights)
        options = onnxruntime.SessionOptions()
        # Texts run side by side instead, which is faster, and leaves no thread behind to break a fork.
        options.intra_op_num_threads = 1
        options.log_severity_level = FATAL_ONLY
        data = self._files[weights]
        options.add_external_initializers_from_files_in_memory([weights], [data], [len(data)])
        options.add_session_config_entry("session.load_model_format", "ONNX")
        # Nothing can lie below a file, so no unchecked copy of the weights is read from the working folder.
        options.add_session_config_entry("session.model_external_initializers_file_folder_path", __file__)
        try:
            return onnxruntime.InferenceSession(self._files[graph], options, ["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors have no narrower base
            raise Error(f"{graph}: cannot be loaded: {error}") from error

    def run(self, text: bytes, options: Options) -> str:
        """Gives the result as JSON."""
        job = Job(self._pipeline, options, text)
        while request := job.next():
            name, session = self._graphs[request[0]]
            try:
                outputs = session.run(OUTPUTS, {"input_ids": np.frombuffer(request[1], np.int32)[None]})
            except Exception as error:
                raise Error(f"{name}: {error}") from error
            job.accept(*outputs)
        return job.result()

    def __reduce__(self) -> tuple[Any, ...]:
        return unpickle, tuple(self._files.items())


# Dask and Spark unpickle a detector for every task.
@lru_cache(maxsize=2)
def unpickle(*files: tuple[str, bytes]) -> Engine:
    return Engine(dict(files).__getitem__)


def load_folder(folder: Path) -> Engine:
    def read(name: str) -> bytes:
        path = folder / name
        # A stranger's bundle may hold a link to a device, which would never end.
        if not path.is_file():
            raise Error(f"{path}: there is no such file")
        return path.read_bytes()

    return Engine(read)


@cache
def default_engine() -> Engine:
    return load_folder(Path(__file__).parent / "model")
