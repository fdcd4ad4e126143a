# The wheel is built and tested on the oldest Python, compiler and C library that it supports.
channels: [conda-forge]
dependencies:
  - pip
  - pytest=9
  - python=3.11
  - sel(linux): gxx=12
  - sel(linux): patchelf
  - sel(linux): sysroot_linux-64=2.28
  - sel(osx): cxx-compiler
