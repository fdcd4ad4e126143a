# Other people's clients and a proxy, which `./run verify` points at `barb serve`.
channels: [conda-forge]
dependencies:
  - google-api-python-client=2.193
  - nginx=1.31
  - pip
  - pytest=9
  - python=3.12
