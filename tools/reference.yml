# The reference implementations and peers. Only `./run verify` and `./run bench` install these.
channels: [conda-forge]
dependencies:
  - onnx=1.21
  - onnxruntime=1.24.2=*cpu
  - onnxslim=0.1
  - pandas=3.0
  - python=3.12
  - pytorch=2.10=cpu*
  - tokenizers=0.23
  - transformers=5.17
