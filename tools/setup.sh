# Sourced by ./run: installs tools on first use, and runs its lists of suites, checks and benchmarks.

deps=$PWD/.deps
jobs=${BARB_JOBS:-$(getconf _NPROCESSORS_ONLN)}
skipped_status=77

export BARB_DATA=${BARB_DATA:-$(dirname "$PWD")/shared/data}
export CMAKE_BUILD_PARALLEL_LEVEL=$jobs EMCC_CORES=$jobs
export MAMBA_ROOT_PREFIX=${MAMBA_ROOT_PREFIX:-$deps/mamba}
export PATH=$PWD/node_modules/.bin:$deps/native/bin:$deps/wasm/bin:$deps/lint/bin:$PATH:$deps/bin
export CMAKE_PREFIX_PATH=$deps/native CXX=$deps/native/bin/c++
export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_SLOPPINESS=pch_defines,time_macros

fail() {
  echo "./run: $*" >&2
  exit 1
}

fetch_micromamba() {
  local platform checksum archive=$deps/micromamba.tar.bz2
  case "$(uname -sm)" in
    "Linux x86_64") platform=linux-64 checksum=8761c382127e6363bd9e0a2451aa3ef90d071a79133f736e2f759a3bf13040dd ;;
    "Linux aarch64") platform=linux-aarch64 checksum=e705ffeed90ce0659eb546e4b1e1028c9eaf0bc9cc854867b19ac5ce0ba5852f ;;
    *) fail "micromamba is not on PATH. Install it (on macOS: brew install micromamba) and run this again." ;;
  esac
  mkdir -p "$deps"
  curl -fsSL -o "$archive" \
    "https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0/micromamba-$platform.tar.bz2" ||
    fail "micromamba is not on PATH and could not be downloaded. Install it and run this again."
  sha256sum --check --status <<<"$checksum  $archive" || fail "the micromamba download has the wrong checksum"
  tar -xjf "$archive" -C "$deps" bin/micromamba
  rm "$archive"
}

# use_environment NAME [PART] makes .deps/NAME hold what tools/PART.yml lists. It only ever adds or upgrades.
use_environment() {
  local prefix=$deps/$1 file=tools/${2:-$1}.yml action=create
  local stamp=$prefix/.installed-${2:-$1}
  cmp -s "$file" "$stamp" && return
  command -v micromamba >/dev/null || fetch_micromamba
  [[ -d $prefix/conda-meta ]] && action=install
  echo "Installing $file into .deps/$1"
  micromamba "$action" --yes --quiet --prefix "$prefix" --file "$file"
  cp "$file" "$stamp"
  hash -r
}

use_node() {
  use_environment wasm
  cmp -s package-lock.json node_modules/.installed && return
  npm install --include=dev --no-save --ignore-scripts --no-audit --no-fund
  cp package-lock.json node_modules/.installed
}

# Python with PyTorch, transformers and tokenizers, as $BARB_PYTHON.
use_reference() {
  use_environment reference
  export BARB_PYTHON=$deps/reference/bin/python HF_HOME=${HF_HOME:-$deps/huggingface}
}

install_debian_chromium() {
  grep -qsx ID=debian /etc/os-release || return 1
  "$@" apt-get update -qq
  "$@" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    chromium fonts-liberation fonts-noto-color-emoji >/dev/null
}

# The tests' browser, as $BARB_CHROMIUM. A root on Debian, as in CI, gets the system's package with its
# libraries. Anyone else gets Playwright's build inside the checkout, and sudo only if that cannot be had.
use_chromium() {
  use_node
  if [[ -z ${BARB_CHROMIUM:-} ]] && ! command -v chromium >/dev/null; then
    export PLAYWRIGHT_BROWSERS_PATH=$deps/browsers
    if [[ $EUID == 0 ]] && install_debian_chromium; then
      :
    elif playwright install --no-shell chromium; then
      BARB_CHROMIUM=$(node -p 'require("@playwright/test").chromium.executablePath()')
    else
      install_debian_chromium sudo || fail "Chromium could not be installed. Set BARB_CHROMIUM to its path."
    fi
  fi
  export BARB_CHROMIUM=${BARB_CHROMIUM:-$(command -v chromium)}
}

# need_data PATH... skips the calling check unless the public data holds each path.
need_data() {
  local path
  for path; do
    [[ -e $BARB_DATA/$path ]] && continue
    echo "$BARB_DATA/$path is missing. Set BARB_DATA to the folder of public data."
    exit "$skipped_status"
  done
}

# run_each KIND [NAME...] runs the function KIND_NAME for each name, or every such function. One failure does
# not stop the rest.
run_each() {
  local kind=$1 known name status start summary="" failed=0
  known=$(compgen -A function "${kind}_" | sed "s/^${kind}_//")
  shift
  for name; do
    grep -qxF -- "$name" <<<"$known" || fail "$kind has nothing named $name. Choose from: ${known//$'\n'/ }"
  done
  # shellcheck disable=SC2086 # one name a line
  [[ $# -gt 0 ]] || set -- $known
  for name; do
    echo "== $kind $name"
    start=$SECONDS
    # Bash ignores `set -e` in any command whose status is being tested.
    set +e
    (
      set -e
      "${kind}_$name"
    )
    status=$?
    set -e
    case $status in
      0) status=passed ;;
      "$skipped_status") status=skipped ;;
      *) status=FAILED failed=1 ;;
    esac
    summary+="$status: $kind $name ($((SECONDS - start)) s)"$'\n'
  done
  printf '\n%s' "$summary"
  return "$failed"
}
