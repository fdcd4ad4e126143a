name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, parts: barb npm trainer web wheel }
          - { os: macos-26, parts: barb trainer wheel }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'macOS'
        run: brew install micromamba
      - run: ./run package ${{ matrix.parts }}
      - name: The archive finds an insult
        run: |
          tar -xzf build/packages/barb-[0-9]*.tar.gz -C "$RUNNER_TEMP"
          "$RUNNER_TEMP"/barb-*/bin/barb scan "You are an idiot." | grep -F "[idiot]"
      - uses: actions/upload-artifact@v4
        with: { name: "${{ matrix.os }}", path: build/packages/* }

  # The programs need POSIX, so Windows runs the Linux archives under WSL2.
  windows:
    runs-on: windows-2025
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "3.11" }
      - run: python -m pip wheel --no-deps --wheel-dir wheels .
      - run: python -m pip install pytest wheels/*.whl && python -m pytest tests/python -k golden
        shell: bash
        env: { PYTHONUTF8: "1" }
      - uses: actions/upload-artifact@v4
        with: { name: windows, path: wheels/* }

  draft:
    if: github.ref_type == 'tag'
    needs: [package, windows]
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
