"""Checks the trainer's encoder against `transformers`: every layer's fp32 states, on a padded batch.

Usage: encoder_check.py HIDDEN_STATES_PROGRAM POSTS_CSV
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import pandas
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file, save_file
from transformers import AutoModel, AutoTokenizer

TOLERANCE = 1e-4
MODELS = [
    "sentence-transformers/all-MiniLM-L6-v2",
    "distilbert/distilbert-base-uncased",
    "google-bert/bert-base-uncased",
    "FacebookAI/roberta-base",
]


def largest_difference(program, name, texts):
    for file in ["config.json", "tokenizer.json", "model.safetensors"]:
        folder = Path(hf_hub_download(name, file)).parent
    batch = AutoTokenizer.from_pretrained(name)(texts, padding=True, return_tensors="pt")
    ids, mask = batch["input_ids"], batch["attention_mask"]
    with torch.no_grad():
        model = AutoModel.from_pretrained(name, dtype=torch.float32).eval()
        expected = torch.stack(model(ids, attention_mask=mask, output_hidden_states=True).hidden_states)
    with tempfile.TemporaryDirectory() as scratch:
        save_file({"ids": ids, "mask": mask}, f"{scratch}/in")
        subprocess.run([program, folder, f"{scratch}/in", f"{scratch}/out"], check=True)
        ours = load_file(f"{scratch}/out")["states"]
    return (ours - expected)[:, mask == 1].abs().max().item()


def main():
    program, posts = sys.argv[1:]
    texts = pandas.read_csv(posts)["text"][:12].tolist()
    failed = False
    for name in MODELS:
        difference = largest_difference(program, name, texts)
        print(f"{name}: largest difference {difference:.1e}")
        failed |= not difference <= TOLERANCE
    sys.exit(failed)


if __name__ == "__main__":
    main()
