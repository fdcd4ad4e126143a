# What barb-train adds to native.yml.
channels: [conda-forge]
dependencies:
  - libcurl=8.23
  - libonnx=1.22
  - libtorch=2.14.1=cpu*
  - tomlplusplus=3.3
