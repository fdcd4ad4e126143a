"""Puts the browser benchmark's two peers into a folder, laid out as transformers.js reads them.

toxic-bert is converted by the steps of transformers.js's own scripts: export, onnxslim, then dynamic
quantisation with signed weights. A converted model that strays from the original is refused.
"""

import sys
import tempfile
from pathlib import Path

import onnxruntime
import onnxslim
import torch
from huggingface_hub import hf_hub_download
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModelForSequenceClassification, AutoTokenizer

GRAPH = "onnx/model_quantized.onnx"
INPUTS = ["input_ids", "attention_mask", "token_type_ids"]


class Exportable(torch.nn.Module):
    """BERT with its padding mask spelled out, since transformers' own mask code does not trace."""

    def __init__(self, model):
        super().__init__()
        self.model = model

    def forward(self, input_ids, attention_mask, token_type_ids):
        bert = self.model.bert
        mask = (1.0 - attention_mask[:, None, None, :].float()) * torch.finfo(torch.float32).min
        hidden = bert.embeddings(input_ids=input_ids, token_type_ids=token_type_ids)
        hidden = bert.encoder(hidden, attention_mask=mask).last_hidden_state
        return self.model.classifier(bert.pooler(hidden))


def convert_toxic_bert(folder):
    name = "unitary/toxic-bert"
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForSequenceClassification.from_pretrained(name, attn_implementation="eager").eval()
    tokenizer.save_pretrained(folder)
    model.config.save_pretrained(folder)
    example = tokenizer(["One text.", "And a second, longer text."], padding=True, return_tensors="pt")
    exported = str(folder / "exported.onnx")
    torch.onnx.export(
        Exportable(model).eval(),
        tuple(example[key] for key in INPUTS),
        exported,
        input_names=INPUTS,
        output_names=["logits"],
        dynamic_axes={key: {0: "batch_size", 1: "sequence_length"} for key in INPUTS}
        | {"logits": {0: "batch_size"}},
        opset_version=14,
        dynamo=False,
    )
    onnxslim.slim(exported, exported)
    (folder / GRAPH).parent.mkdir()
    quantize_dynamic(
        exported, folder / GRAPH, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True
    )
    Path(exported).unlink()

    batch = tokenizer(
        ["You are an idiot.", "Thanks", "See you at noon, then."], padding=True, return_tensors="pt"
    )
    (logits,) = onnxruntime.InferenceSession(folder / GRAPH).run(
        None, {key: batch[key].numpy() for key in INPUTS}
    )
    with torch.no_grad():
        torch.testing.assert_close(
            torch.tensor(logits).sigmoid(), model(**batch).logits.sigmoid(), atol=0.1, rtol=0
        )


def download_minilm(folder):
    for file in ["config.json", "tokenizer.json", "tokenizer_config.json", GRAPH]:
        hf_hub_download("Xenova/all-MiniLM-L6-v2", file, local_dir=folder)


peers = Path(sys.argv[1])
peers.mkdir(parents=True, exist_ok=True)
for peer, make in {"minilm": download_minilm, "toxic-bert": convert_toxic_bert}.items():
    if not (peers / peer).exists():
        with tempfile.TemporaryDirectory(dir=peers) as scratch:
            make(Path(scratch, peer))
            Path(scratch, peer).rename(peers / peer)
