import hashlib
import json
import multiprocessing
import pickle
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import barb
import numpy as np
import pytest
from barb import Detector

ROOT = Path(__file__).parents[2]
GOLDEN = json.loads((ROOT / "tests/golden.json").read_text())
INSULT = "You are an idiot."


def words(result):
    return [span.text for span in result.spans]


@pytest.fixture
def bundle(tmp_path):
    return Path(shutil.copytree(ROOT / "models/default", tmp_path / "bundle"))


@pytest.mark.parametrize("case", GOLDEN, ids=lambda case: ascii(case["text"]))
def test_golden_case(case):
    result = Detector().detect(case["text"])
    assert [[span.start, span.end] for span in result.spans] == case["marked"]
    assert words(result) == [case["text"][start:end] for start, end in case["marked"]]
    assert result.toxic == bool(case["marked"])


def test_result_is_the_shared_object():
    result = Detector().detect(INSULT).to_dict()
    assert list(result) == ["toxic", "toxicity", "supported", "labels", "spans"]
    assert list(result["spans"][0]) == ["start", "end", "text", "score", "label"]
    assert json.loads(json.dumps(result)) == result


@pytest.mark.parametrize("prefix", ["\ud83e ", "\ud83e\udd23 ", "\0 "], ids=ascii)
def test_offsets_hold_after_odd_characters(prefix):
    span = Detector(marked_words=["idiot", "\ud800"]).detect(prefix + INSULT).spans[-1]
    assert (span.start, span.text) == (len(prefix) + 11, "idiot")


def test_any_sequence_on_any_threads_gives_what_each_text_gives_alone():
    texts = [case["text"] for case in GOLDEN] * 5
    alone = [Detector().detect(text) for text in texts]
    for given in (texts, iter(texts), np.array(texts)):
        assert Detector(threads=3).detect(given) == alone
    assert Detector(threads=1).detect(texts) == alone
    assert Detector().detect([]) == []


def test_options():
    assert words(Detector(allowed_words={"IDIOT"}).detect(INSULT)) == []
    assert words(Detector(categories=[]).detect(INSULT)) == []
    assert words(Detector(marked_words=["Turnips"]).detect("I like turnips.")) == ["turnips"]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Detector().detect("é" * (2**19 + 1)), barb.Error, "over the limit of 1 MiB"),
        (lambda: Detector().detect("a" * 2**27), barb.Error, "over the limit of 1 MiB"),
        (lambda: Detector().detect(["fine"] * 40 + [float("nan")]), TypeError, r"texts\[40\]: .* not float"),
        (lambda: Detector().detect(None), TypeError, "not NoneType"),
        (lambda: Detector().detect(b"bytes"), TypeError, "not bytes"),
        (lambda: Detector().detect({"text": INSULT}), TypeError, "not dict"),
        (lambda: Detector(allowed_words="idiot"), TypeError, "allowed_words must be a list"),
        (lambda: Detector(sensitivity="extreme"), barb.Error, "low, normal or high"),
        (lambda: Detector(categories=["rude"]), barb.Error, 'unknown category "rude"'),
        (lambda: Detector(threads=0), barb.Error, "threads"),
        (lambda: Detector("no/such/folder"), barb.Error, "barb.json"),
    ],
)
def test_bad_input_is_refused_by_name(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize(
    ("part", "change", "listed", "message"),
    [
        ("weights", lambda data: data[:999], False, "weights.safetensors: is damaged: it has 999 bytes"),
        ("tokenizer", lambda data: data[::-1], False, "tokenizer.json: is damaged: its SHA-256"),
        ("graph", lambda data: b"\7" * 64, True, "onnx: is damaged"),
        ("graph", lambda data: b"", True, "onnx: cannot be loaded"),
        (
            "graph",
            lambda data: data.replace(b"weights.safetensors", b"../outside.tensors."),
            True,
            "onnx: takes a tensor from outside",
        ),
        ("weights", lambda data: b"\xff" * len(data), True, "onnx: .*NaN"),
    ],
)
def test_a_bad_bundle_is_refused(bundle, part, change, listed, message):
    manifest = json.loads((bundle / "barb.json").read_text())
    name = manifest["members"][0][part]
    data = change((bundle / name).read_bytes())
    (bundle / name).write_bytes(data)
    if listed:
        manifest["files"][name] = {"bytes": len(data), "sha256": hashlib.sha256(data).hexdigest()}
        (bundle / "barb.json").write_text(json.dumps(manifest))
    with pytest.raises(barb.Error, match=message):
        Detector(bundle).detect(INSULT)


def test_a_pickle_works_in_a_process_that_lacks_the_folder(bundle):
    detectors = [Detector(bundle, marked_words=["turnips"]), Detector(marked_words=["turnips"])]
    shutil.rmtree(bundle)
    assert len(pickle.dumps(detectors[1])) < 1000
    texts = [INSULT, "I like turnips."]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for detector in detectors:
            assert pool.submit(detector.detect, texts).result() == detector.detect(texts)


def test_the_notebook_display_keeps_text_as_text():
    html = Detector(marked_words=["idiot"]).detect("<img src=x> You are an idiot.")._repr_html_()
    assert "&lt;img src=x&gt;" in html
    assert "<img" not in html
    assert ">idiot</mark>." in html


def test_the_runtime_is_told_to_send_nothing_and_leaves_no_file(tmp_path):
    script = "import barb, os; barb.Detector().detect('a'); print(os.environ['ORT_DISABLE_TELEMETRY'])"
    run = subprocess.run(
        [sys.executable, "-c", script], env={"HOME": tmp_path}, capture_output=True, text=True
    )
    assert (run.stdout, run.stderr) == ("1\n", "")
    assert list(tmp_path.iterdir()) == []


def test_a_detector_that_outlives_the_interpreter_prints_nothing():
    script = "import barb, ctypes; ctypes.pythonapi.Py_IncRef(ctypes.py_object(barb.Detector()._engine))"
    assert subprocess.run([sys.executable, "-c", script], check=True, capture_output=True).stderr == b""
