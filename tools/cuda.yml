# native.yml and trainer.yml for NVIDIA GPUs. CUDA builds of LibTorch lag behind the CPU ones.
channels: [conda-forge]
dependencies:
  - cli11=2.7
  - cuda-libraries-dev
  - cuda-nvcc
  - cuda-nvtx-dev
  - cuda-version=12.9
  - cxx-compiler
  - libboost-devel=1.91
  - libcurl
  - libtorch=2.10=cuda129*
  - libutf8proc=2.11
  - nlohmann_json=3.12
  - onnx=1.21
  - onnxruntime-cpp=1.26=*cuda129
  - openssl=3
  - tomlplusplus=3.3
