"""peer.py NAME PORT THREADS PEERS: a model behind FastAPI, one request a text, as such models are served."""

import sys

import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel

name, port, threads, peers = sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), sys.argv[4]


def toxic_bert():
    import torch
    from toxic_bert import load

    tokenizer, model = load(threads)

    @torch.inference_mode()
    def score(text):
        return model(**tokenizer(text, truncation=True, return_tensors="pt")).logits.sigmoid()[0].tolist()

    return score


def minilm():
    """The encoder alone: a classifier's head would add next to nothing."""
    import onnxruntime
    from tokenizers import Tokenizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(f"{peers}/minilm/onnx/model_quantized.onnx", options)
    tokenizer = Tokenizer.from_file(f"{peers}/minilm/tokenizer.json")
    tokenizer.no_padding()
    tokenizer.enable_truncation(512)

    def score(text):
        tokens = tokenizer.encode(text)
        inputs = {
            "input_ids": [tokens.ids],
            "attention_mask": [tokens.attention_mask],
            "token_type_ids": [tokens.type_ids],
        }
        return session.run(None, inputs)[0][0, 0, :6].tolist()

    return score


class Texts(BaseModel):
    texts: list[str]


app = FastAPI()
score = {"toxic-bert": toxic_bert, "minilm": minilm}[name]()


# Run on the event loop, which spares the peer FastAPI's thread pool and keeps it to its own threads.
@app.post("/v1/detect")
async def detect(body: Texts):
    return {"results": [score(text) for text in body.texts]}


uvicorn.run(app, host="127.0.0.1", port=port, log_level="warning", timeout_keep_alive=600)
