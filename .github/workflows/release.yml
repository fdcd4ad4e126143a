name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: ./run package
      - uses: actions/upload-artifact@v4
        with: { name: linux, path: build/packages/* }

  wheel:
    strategy:
      matrix:
        os: [macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "3.11" }
      - run: python -m pip wheel --no-deps --wheel-dir wheels .
      - run: python -m pip install pytest wheels/*.whl && python -m pytest tests/python -k golden
        shell: bash
      - uses: actions/upload-artifact@v4
        with: { name: "${{ matrix.os }}", path: wheels/* }

  draft:
    if: github.ref_type == 'tag'
    needs: [linux, wheel]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { path: packages, merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes packages/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
