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

verify_packages() {
  run_each package
  use_chromium
  "$deps/python/bin/pytest" -v -p no:cacheprovider tests/packages
  playwright test -c tests/packages --workers 1
}

verify_tokenizers() {
  need_data semeval2021 ntrex
  build_native release tokenize
  use_reference
  "$BARB_PYTHON" tests/references/tokenizers_check.py check build/bin/tokenize "$BARB_DATA"
}

# Each fuzzer runs for BARB_FUZZ_SECONDS, and leaves any input that breaks it in build/fuzz/.
verify_fuzz() {
  local corpus
  use_environment native
  use_environment lint # for its Clang and libFuzzer
  cmake --preset sanitize -B build/fuzz --log-level=WARNING -DBARB_SERVER=OFF -DBARB_TRAINER=OFF \
    -DCMAKE_CXX_FLAGS_RELEASE="-O1 -g1 -fsanitize=fuzzer-no-link" -DCMAKE_CXX_COMPILER="$deps/lint/bin/clang++-22" \
    -DCMAKE_CXX_COMPILER_TARGET="$("$CXX" -dumpmachine)" -DCMAKE_SYSROOT="$("$CXX" -print-sysroot)" \
    -DCMAKE_CXX_COMPILER_EXTERNAL_TOOLCHAIN="$deps/native" -DIconv_IS_BUILT_IN=OFF
  cmake --build build/fuzz --target fuzzers
  build/fuzz/bin/write_seeds build/fuzz/corpus
  for corpus in build/fuzz/corpus/*; do
    echo "Fuzzing ${corpus##*/}"
    "build/fuzz/bin/fuzz_${corpus##*/}" "$corpus" -max_total_time="${BARB_FUZZ_SECONDS:-60}" -timeout=20 \
      -verbosity=0 -print_final_stats=1 -artifact_prefix="build/fuzz/${corpus##*/}-"
  done
}

verify_firefox() {
  build_web
  use_environment firefox
  PATH=$deps/firefox/bin:$PATH node tests/extension/firefox.ts
}

verify_teaching() {
  build_native release barb-train
  build_web
  use_chromium
  node tests/extension/tuned-bundle.ts
}

verify_web_ext() {
  build_web
  npx --yes web-ext@10.9.0 lint --warnings-as-errors --no-config-discovery --source-dir build/extension/firefox
}

verify_encoder() {
  need_data semeval2021/tsd_trial.csv
  build_native release hidden_states
  use_reference
  "$BARB_PYTHON" tests/references/encoder_check.py build/bin/hidden_states "$BARB_DATA/semeval2021/tsd_trial.csv"
}

verify_model() {
  need_data semeval2021 clean_wikitext2
  build_native release barb barb-train
  use_node
  build/bin/barb-train data --split test --out build/test-rows --data-dir "$BARB_DATA"
  expect_figure "$BARB_DATA/semeval2021/tsd_test.csv" span_f1 ">= 67"
  expect_figure build/test-rows/encyclopedia.jsonl clean_marked "<= 0.01"
}

# expect_figure FILE FIGURE COMPARISON
expect_figure() {
  local value
  value=$(build/bin/barb evaluate "$1" --format json | node -p "JSON.parse(fs.readFileSync(0)).$2")
  echo "${1##*/}: $2 is $value, and must be $3"
  node -e "process.exit($value $3 ? 0 : 1)"
}

verify_clients() {
  build_native demo barb
  use_environment clients
  use_environment wasm
  "$deps/clients/bin/python" -m pip install --quiet --root-user-action ignore "schemathesis==4.32.5"
  npm install --prefix "$deps/googleapis" --no-package-lock --ignore-scripts --no-audit --no-fund googleapis@188.0.0
  PATH=$deps/clients/bin:$PATH NODE_PATH=$deps/googleapis/node_modules pytest -v -p no:cacheprovider tests/server/live
}

verify_soak() {
  build_native demo barb
  use_environment clients
  "$deps/clients/bin/python" tests/server/live/soak.py "${BARB_SOAK_SECONDS:-600}"
}

verify_threads() {
  use_environment native
  use_environment clients
  cmake --preset demo -B build/threads --log-level=WARNING -DCMAKE_CXX_FLAGS="-fsanitize=thread -Wno-tsan" \
    -DCMAKE_CXX_FLAGS_RELEASE="-g1"
  cmake --build build/threads --target barb
  export BARB_PROGRAM=build/threads/bin/barb TSAN_OPTIONS=halt_on_error=1
  seq -f "Post %g: you are an idiot." 2000 | "$BARB_PROGRAM" scan --threads 4 >/dev/null
  "$deps/clients/bin/python" tests/server/live/soak.py 30 --races
}

verify_gpu() {
  need_data semeval2021/tsd_test.csv
  command -v nvidia-smi >/dev/null || { echo "There is no NVIDIA GPU here." && exit "$skipped_status"; }
  build_cuda
  use_environment clients
  BARB_PROGRAM=build/cuda/bin/barb "$deps/clients/bin/python" tests/server/live/gpu.py "$BARB_DATA/semeval2021/tsd_test.csv"
}

verify_million() {
  build_native demo barb
  use_environment clients
  "$deps/clients/bin/python" tests/server/live/million.py
}
