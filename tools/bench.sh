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

bench_scan() {
  need_data wiki_jigsaw/sixlabel_fastbert_val.csv
  build_native demo barb
  build_wheel
  use_reference
  # Beside the reference environment, whose own packages stay as they are pinned.
  local site=build/python/site
  "$BARB_PYTHON" -m pip install --quiet --root-user-action ignore --upgrade --target "$site" build/python/dist/*.whl
  PYTHONPATH=$site "$BARB_PYTHON" tests/bench/scan.py "$BARB_DATA" build/bin/barb
}

bench_tokenizers() {
  need_data semeval2021 ntrex
  build_native release tokenize
  use_reference
  "$BARB_PYTHON" tests/references/tokenizers_check.py bench build/bin/tokenize "$BARB_DATA"
}

bench_extension() {
  build_web
  use_chromium
  node tests/bench/extension/timings.ts
}

# The default bundle's accuracy, quiet and fairness beside toxic-bert's. Only for a finished candidate.
bench_quality() {
  need_data semeval2021 civil_7attr
  build_native release barb barb-train
  use_reference
  build/bin/barb-train data --split test --out build/test-rows --data-dir "$BARB_DATA"
  "$BARB_PYTHON" tests/bench/quality.py build/bin/barb models/default build/test-rows "$BARB_DATA"
}

bench_server() {
  need_data wiki_jigsaw/sixlabel_fastbert_val.csv
  build_native demo barb
  use_reference
  use_environment reference fastapi
  "$BARB_PYTHON" tests/bench/fetch_peers.py "$deps/peers"
  PYTHONPATH=$PWD/tests/server/live:$PWD/tests/bench "$BARB_PYTHON" tests/bench/server/bench.py "$BARB_DATA" "$deps/peers"
}
