"""scan.py DATA BARB: `barb scan` and the Python package beside toxic-bert in fp32 PyTorch.

docs/performance.md gives the method.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import pandas
import torch
import toxic_bert
from barb import Detector

THREADS = int(os.environ.get("BARB_THREADS", "1"))
COMMENTS = 400
ROUNDS = 4
BATCH_TOKENS = 512


def comments(data):
    """Talk-page comments that no model of ours trains on, of which a tenth are toxic."""
    rows = pandas.read_csv(data / "wiki_jigsaw/sixlabel_fastbert_val.csv")
    toxic = rows["toxic"] == 1
    parts = [
        rows[toxic].sample(COMMENTS // 10, random_state=0),
        rows[~toxic].sample(COMMENTS * 9 // 10, random_state=0),
    ]
    return sorted(pandas.concat(parts)["comment_text"], key=len)


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def load_peer():
    tokenizer, model = toxic_bert.load(THREADS)

    @torch.inference_mode()
    def score(texts):
        rows = sorted(tokenizer(texts, truncation=True)["input_ids"], key=len)
        while rows:
            # The longest texts left, in a batch small enough that little of it is padding.
            count = max(1, BATCH_TOKENS // len(rows[-1]))
            rows, batch = rows[:-count], rows[-count:]
            model(**tokenizer.pad({"input_ids": batch}, return_tensors="pt")).logits.sigmoid()

    return score


def main(data, barb):
    texts = comments(data)
    peer, detector = load_peer(), Detector(threads=THREADS)
    peer(texts[:4])

    def scan(*arguments, lines):
        command = [barb, "scan", "--format", "jsonl", "--threads", str(THREADS), *arguments]
        assert subprocess.run(command, check=True, capture_output=True).stdout.count(b"\n") == lines

    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        file.writelines(json.dumps({"text": text}) + "\n" for text in texts)
        file.flush()
        # The peer reads each text once. We read them all after each of its parts, to meet the same load.
        peer_total, scans, calls = 0, [], []
        for part in range(ROUNDS):
            peer_total += seconds(peer, texts[part * COMMENTS // ROUNDS : (part + 1) * COMMENTS // ROUNDS])
            scans.append(seconds(lambda: scan("--input", file.name, lines=COMMENTS)))
            calls.append(seconds(detector.detect, texts))

    words = len(" ".join(texts).split()) / COMMENTS
    print(f"{COMMENTS} comments of {words:.0f} words on average, a tenth toxic, {THREADS} thread(s)\n")
    print("| Detector | Comments a second | Against toxic-bert |\n|---|---|---|")
    for name, total in [
        ("toxic-bert, fp32 PyTorch", peer_total),
        ("`barb scan`, start-up included", median(scans)),
        ("Python", median(calls)),
    ]:
        print(f"| {name} | {COMMENTS / total:.1f} | {peer_total / total:.1f}x |")
    one = median(seconds(lambda: scan("You are an idiot.", lines=1)) for _ in range(9))
    print(f'\n`barb scan "You are an idiot."` takes {one * 1000:.0f} ms from start to exit.')


main(Path(sys.argv[1]), sys.argv[2])
