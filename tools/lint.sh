# Sourced by ./run: the formatters, linters and type checks, on the given paths or on the whole checkout.

# each PATTERN COMMAND... hands COMMAND the chosen files whose paths match, if there are any.
each() {
  local matches
  matches=$(grep -E "$1" <<<"$files") || return 0
  tr '\n' '\0' <<<"$matches" | xargs -0 "${@:2}"
}

choose_files() {
  use_environment lint
  use_node
  files=$(git ls-files --cached --others --exclude-standard -- "$@" | grep -vxFf <(git ls-files --deleted)) ||
    fail "no source file matches $*"
}

cpp_files='\.[ch]pp$'
biome_files='\.(ts|js|mjs|json|css)$'
python_files='\.pyi?$'

format() {
  choose_files "$@"
  each "$cpp_files" clang-format -i
  each "$biome_files" biome check --write --no-errors-on-unmatched
  each "$python_files" ruff check --quiet --select I --fix
  each "$python_files" ruff format --quiet
}

# tidy PATTERN BUILD. The environment's compiler knows its include folder, so CMake leaves it out of the flags.
tidy() {
  each "$1" -n 1 -P "$jobs" clang-tidy --quiet -p "$2" --extra-arg=-w --extra-arg="-isystem$deps/native/include"
}

lint() {
  local failed=0
  choose_files "$@"
  each "$cpp_files" clang-format --dry-run -Werror || failed=1
  each "$biome_files" biome check --error-on-warnings --no-errors-on-unmatched || failed=1
  each "$python_files" ruff check --quiet || failed=1
  each "$python_files" ruff format --quiet --diff || failed=1
  each '(^|/)run$|\.sh$' shellcheck || failed=1
  if grep -qE '\.ts$' <<<"$files"; then tsc || failed=1; fi
  if grep -qE '^(python|tools)/.*\.py' <<<"$files"; then mypy --no-error-summary || failed=1; fi
  if grep -qE '^python/.*\.cpp$' <<<"$files"; then
    [[ -f build/python/compile_commands.json ]] || build_wheel
    tidy '^python/.*\.cpp$' build/python || failed=1
  fi
  files=$(grep -v ^python/ <<<"$files" || true)
  if grep -qE '\.cpp$' <<<"$files"; then
    [[ -n ${BARB_BUILD:-} ]] || build_native release barb_shared
    tidy '\.cpp$' "${BARB_BUILD:-build}" || failed=1
  fi
  [[ $failed == 0 ]] || fail "lint found faults; ./run format mends those of layout"
}
