# Sourced by ./run: each function verify_NAME is one slow check of `./run verify [NAME]`.

verify_sanitizers() {
  build_native sanitize all
  ctest --preset sanitize
}

verify_parity() {
  need_data semeval2021/tsd_test.csv
  build_native demo barb
  build_wasm
  use_chromium
  node tests/wasm/parity.ts "$BARB_DATA/semeval2021/tsd_test.csv"
}
