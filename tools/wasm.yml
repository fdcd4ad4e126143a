# All that the JavaScript packages are built with. Emscripten brings its own Clang.
channels: [conda-forge]
dependencies:
  - ccache=4.14
  - cmake=4.4
  - emscripten=3.1.58
  - ninja=1.13
  - nlohmann_json=3.12
  - nodejs=24
  - python=3.12
