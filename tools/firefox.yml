# For `./run verify firefox`. Playwright cannot load an extension into Firefox, and geckodriver can.
channels: [conda-forge]
dependencies:
  - firefox=157
  - geckodriver=0.37
