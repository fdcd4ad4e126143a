# Biome and TypeScript come from package.json.
channels: [conda-forge]
dependencies:
  - clang-22=22.1.0 # the compiler headers that clang-tidy reads
  - clang-tools=22.1.0
  - mypy=2.3
  - numpy # its types, for mypy
  - ruff=0.16
  - shellcheck=0.11
