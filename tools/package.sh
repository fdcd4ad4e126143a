# Sourced by ./run: each function package_NAME is one part of `./run package [NAME]`.

packages=build/packages

archive() {
  use_environment native # for the licence of ONNX Runtime, in every part
  use_environment python
  # Of ONNX Runtime's builds, only the wheel has the notices of its own components.
  "$deps/python/bin/python" -m pip install --quiet --root-user-action ignore 'onnxruntime>=1.24'
  mkdir -p "$packages"
  PATH=$deps/python/bin:$PATH python tools/archives.py "$1" "${2:-$packages}"
}

# Leaves one wheel in build/python/dist, and installs it into .deps/python.
build_wheel() {
  use_environment native
  use_environment python
  local python=$deps/python/bin/python
  # Kept in the environment, so that the build folder stays valid between runs.
  "$python" -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["build-system"]["requires"], sep="\n")' |
    "$python" -m pip install --quiet --root-user-action ignore --requirement /dev/stdin
  rm -rf build/python/dist
  CXX=$deps/python/bin/c++ CMAKE_PREFIX_PATH="" "$python" -m pip wheel --quiet --no-build-isolation --no-deps \
    --config-settings build-dir=build/python --wheel-dir build/python/dist .
  "$python" -m pip uninstall --quiet --quiet --root-user-action ignore --yes barb-spans
  "$python" -m pip install --quiet --root-user-action ignore build/python/dist/*.whl
}

package_barb() {
  build_native demo barb
  build_web
  archive barb
}

package_trainer() {
  build_native release barb-train
  archive trainer
}

package_web() {
  build_web
  archive web
}

package_npm() {
  build_web
  archive licences dist
  mkdir -p "$packages"
  npm pack --silent --ignore-scripts --pack-destination "$packages"
}

package_wheel() {
  build_wheel
  mkdir -p "$packages"
  rm -f "$packages"/*.whl
  if [[ $(uname) == Linux ]]; then
    local PATH=$deps/python/bin:$PATH
    pip install --quiet --root-user-action ignore 'auditwheel~=6.4' wheel
    # The environment's compiler writes its own folder into whatever it links, and removing it alone
    # would leave its letters in the file.
    wheel unpack --dest build/python/dist build/python/dist/*.whl
    patchelf --set-rpath . build/python/dist/*/barb/*.so
    patchelf --remove-rpath build/python/dist/*/barb/*.so
    wheel pack --dest-dir build/python/dist build/python/dist/*/
    auditwheel repair --wheel-dir "$packages" build/python/dist/*.whl
  else
    cp build/python/dist/*.whl "$packages"
  fi
}
