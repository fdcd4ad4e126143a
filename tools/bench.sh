# Sourced by ./run: each function bench_NAME is one benchmark of `./run bench [NAME]`.

bench_browser() {
  need_data pages semeval2021/tsd_test.csv
  build_wasm
  use_chromium
  use_reference
  npm install --prefix tests/bench --no-save --ignore-scripts --no-audit --no-fund
  "$BARB_PYTHON" tests/bench/fetch_peers.py "$deps/peers"
  node tests/bench/browser.ts "$BARB_DATA" "$deps/peers"
}
