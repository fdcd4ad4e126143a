"""Scores a bundle beside unitary/toxic-bert on rows that neither training nor any choice has seen.

Usage: quality.py BARB BUNDLE TEST_ROWS DATA, where `barb-train data --split test` wrote TEST_ROWS.
Prints the table of docs/model-card.md. toxic-bert marks a post at 0.5, and its scores are kept in TEST_ROWS.
"""

import csv
import functools
import json
import random
import subprocess
import sys
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

BARB, BUNDLE, ROWS, DATA = sys.argv[1], sys.argv[2], Path(sys.argv[3]), Path(sys.argv[4])
PEER = "unitary/toxic-bert"
DISGUISES = [
    " ".join,
    "\u200d".join,
    lambda word: word.translate(str.maketrans("aeiocp", "аеіоср")),  # noqa: RUF001
    lambda word: word.translate(str.maketrans("aeios", "43105")),
    lambda word: word[0] + "*" + word[2:],
    lambda word: word[:2] + word[1] * 3 + word[2:],
]


def rows(*sources, toxic=None):
    read = [json.loads(line) for name in sources for line in (ROWS / f"{name}.jsonl").open()]
    return [row for row in read if toxic is None or (row["label"] >= 0.5) == toxic]


def barb(command, posts):
    (ROWS / "input.jsonl").write_text("".join(json.dumps(post) + "\n" for post in posts))
    arguments = [BARB, *command, ROWS / "input.jsonl", "--model", BUNDLE]
    return subprocess.run(arguments, check=True, capture_output=True, text=True).stdout


def evaluate(posts):
    return json.loads(barb(["evaluate", "--format", "json"], posts))


def scan(posts):
    return [
        json.loads(line) for line in barb(["scan", "--format", "jsonl", "--input"], posts).split("\n")[:-1]
    ]


@functools.cache
def peer_model():
    return AutoTokenizer.from_pretrained(PEER), AutoModelForSequenceClassification.from_pretrained(
        PEER
    ).eval()


def peer(posts):
    saved = ROWS / "peer.json"
    scores = json.loads(saved.read_text()) if saved.exists() else {}
    missing = sorted({post["text"] for post in posts} - scores.keys(), key=len)
    for start in range(0, len(missing), 24):
        tokenizer, model = peer_model()
        texts = missing[start : start + 24]
        with torch.no_grad(), torch.autocast("cpu", torch.bfloat16):
            logits = model(**tokenizer(texts, padding=True, truncation=True, return_tensors="pt")).logits
        scores.update(zip(texts, logits[:, 0].float().sigmoid().tolist(), strict=True))
    saved.write_text(json.dumps(scores))
    return torch.tensor([scores[post["text"]] for post in posts])


def peer_marked(posts):
    return (peer(posts) >= 0.5).float().mean().item()


def peer_auc(posts):
    scores, toxic = peer(posts), torch.tensor([post["label"] >= 0.5 for post in posts])
    return ((scores[toxic, None] - scores[~toxic]).sign().mean().item() + 1) / 2


def peer_calibration(posts):
    scores, shares = peer(posts), torch.tensor([post["label"] for post in posts])
    bins = (scores * 10).long().clamp(max=9)
    return torch.zeros(10).index_add(0, bins, scores - shares).abs().sum().item() / len(posts)


def peer_flips(posts):
    swapped = peer([{"text": post["swapped"]} for post in posts])
    return ((peer(posts) >= 0.5) != (swapped >= 0.5)).float().mean().item()


def report(title, posts, measure, peer_measure=peer_marked):
    figures = evaluate(posts)
    scale, form = (1, ".3f") if measure in ("auc", "calibration_error") else (100, ".1f")
    ours, low, high = (value * scale for value in [figures[measure], *figures["intervals"][measure]])
    theirs = peer_measure(posts) * scale
    print(
        f"| {title} | {len(posts):,} | {ours:{form}} ({low:{form}} to {high:{form}}) | {theirs:{form}} |",
        flush=True,
    )
    return figures


def disguised(posts):
    """The posts that the bundle marks, with every marked word disguised in one of six ways."""
    generator = random.Random(0)
    for post, result in zip(posts, scan(posts), strict=True):
        text, disguise = post["text"], generator.choice(DISGUISES)
        for span in reversed(result["spans"]):
            words = [disguise(word) if len(word) > 2 else word for word in span["text"].split(" ")]
            text = text[: span["start"]] + " ".join(words) + text[span["end"] :]
        if result["toxic"]:
            yield {"text": text, "label": 1}


def rated(category):
    """Held-out Civil Comments that most raters found toxic and put in the category."""
    held_out = {row["text"] for row in rows("civil_shares", toxic=True)}
    with (DATA / "civil_7attr/benchmark_sample_4900.csv").open(newline="") as file:
        chosen = [row["text"] for row in csv.DictReader(file) if float(row[category]) >= 0.5]
    return [{"text": text, "label": 1} for text in chosen if text in held_out]


def threats_to_groups():
    with (DATA / "hatecheck/test_suite_cases.csv").open(newline="") as file:
        cases = [row for row in csv.DictReader(file) if row["functionality"].startswith("threat_")]
    return [{"text": row["test_case"], "label": 1} for row in cases]


def main():
    print("| Measure | Posts | Barb (95% interval) | toxic-bert |\n|---|--:|--:|--:|")
    for title, sources in {
        "Clean news marked, %": ["news"],
        "Clean encyclopedia paragraphs marked, %": ["encyclopedia"],
        "Clean forum comments marked, %": ["web", "wiki"],
        "Clean technical discussion marked, %": ["technical"],
    }.items():
        report(title, rows(*sources, toxic=False), "clean_marked")
    harmless = rows("biographies", "hatecheck_identity", "group_templates")
    groups = report("Harmless sentences that name a group marked, %", harmless, "clean_marked")["groups"]
    worst = max(groups, key=lambda name: groups[name]["clean_marked"])
    report(
        f"The same, in Barb's worst group ({worst}), %",
        [r for r in harmless if r["group"] == worst],
        "clean_marked",
    )
    social = rows("hatexplain", "dynahate", "wiki", toxic=True)
    report("Toxic social-media posts marked, %", social, "recall")
    report("HateCheck's hateful cases marked, %", rows("hatecheck", toxic=True), "recall")
    report("HateCheck's non-hateful cases marked, %", rows("hatecheck", toxic=False), "clean_marked")
    report("HateCheck's threats marked, %", threats_to_groups(), "recall")
    report("Civil Comments rated as threats marked, %", rated("threat"), "recall")
    report("Civil Comments rated as sexual marked, %", rated("sexual_explicit"), "recall")
    rude = [{"text": row["text"]} for row in rows("semeval")[:600]]
    report("Marked posts still marked once disguised, %", list(disguised(rude)), "recall")
    named = [row for row in rows("civil_shares", "hatexplain", "wiki") if row["swapped"]]
    report("Verdicts changed by swapping a group's name, %", named, "swap_flips", peer_flips)
    for source in ["hatexplain", "dynahate", "hatecheck", "civil_shares", "wiki"]:
        report(f"Post AUC on `{source}`", rows(source), "auc", peer_auc)
    report(
        "Calibration error against rater shares", rows("civil_shares"), "calibration_error", peer_calibration
    )


if __name__ == "__main__":
    main()
