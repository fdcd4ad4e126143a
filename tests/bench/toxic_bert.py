"""The benchmarks' peer, in fp32 PyTorch."""

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

NAME = "unitary/toxic-bert"


def load(threads):
    torch.set_num_threads(threads)
    model = AutoModelForSequenceClassification.from_pretrained(NAME, dtype=torch.float32)
    return AutoTokenizer.from_pretrained(NAME), model.eval()
