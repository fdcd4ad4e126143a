# What the server benchmark adds to reference.yml, to serve its peers.
channels: [conda-forge]
dependencies:
  - fastapi=0.136
  - httptools=0.9
  - uvicorn=0.48
  - uvloop=0.22
