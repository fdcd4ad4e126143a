# What barb and the native tests are built with.
channels: [conda-forge]
dependencies:
  - catch2=3.16
  - ccache=4.14
  - cli11=2.7
  - cmake=4.4
  - cxx-compiler=2.0
  - expat=2.8
  - libboost-devel=1.91
  - libiconv=1.18
  - libparquet=25.0
  - libutf8proc=2.11
  - minizip=4.2
  - ninja=1.13
  - nlohmann_json=3.12
  - onnxruntime-cpp=1.24.2=*cpu
  - openssl=3.6
  - prometheus-cpp=1.3
  - zlib=1.3
