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

verify_web_ext() {
  build_web
  npx --yes web-ext@10.9.0 lint --warnings-as-errors --no-config-discovery --source-dir build/extension/firefox
}
