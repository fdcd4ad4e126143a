#include "shared/bundle/manifest.hpp"

#include "tests/fuzz/target.hpp"
#include "tests/shared/text/invariants.hpp"

using barb::Manifest;
using barb::testing::ensure;

void fuzz(std::string_view input) {
  const Manifest manifest = Manifest::parse(input);
  for (const auto& [name, file] : manifest.files) {
    ensure(name.find_first_of("/\\") == std::string::npos && name != "..", "a file stays in the bundle");
  }
  const std::string written = manifest.to_json();
  try {
    ensure(Manifest::parse(written).to_json() == written, "a manifest reads back the same");
  } catch (const barb::Error&) {
    ensure(false, "what Barb writes, it reads");
  }
}
