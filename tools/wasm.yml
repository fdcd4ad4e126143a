# Emscripten brings its own Clang, so it lives apart from the native compiler.
channels: [conda-forge]
dependencies:
  - emscripten=3.1.58
  - nodejs=24
  - python=3.12
