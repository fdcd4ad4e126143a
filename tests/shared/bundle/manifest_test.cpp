#include "shared/bundle/manifest.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

using namespace barb;
using Catch::Matchers::ContainsSubstring;

namespace {

Manifest sample() {
  return {.name = "sample",
          .languages = {"en"},
          .members = {{"tokenizer.json", "weights", "graph", "graph"}},
          .files = {{"tokenizer.json", {2, "aa"}}, {"weights", {3, "bb"}}, {"graph", {4, "cc"}}}};
}

Manifest parse_with(const std::string& pointer, const nlohmann::json& value) {
  auto document = nlohmann::json::parse(sample().to_json());
  document[nlohmann::json::json_pointer(pointer)] = value;
  return Manifest::parse(document.dump());
}

}  // namespace

TEST_CASE("a manifest survives being written and read") {
  Manifest manifest = sample();
  manifest.thresholds[2] = {0.25F, 0.3F, 0.7F, 0.9F};
  const Manifest read = Manifest::parse(manifest.to_json());
  CHECK(read.thresholds[2].word == 0.3F);
  CHECK(read.to_json() == manifest.to_json());
}

TEST_CASE("a damaged, newer or hostile manifest is refused with the cause") {
  CHECK_THROWS_WITH(Manifest::parse(sample().to_json().substr(0, 90)),
                    ContainsSubstring("barb.json: is damaged"));
  CHECK_THROWS_WITH(Manifest::parse(std::string(5000, '[')), ContainsSubstring("nested too deeply"));
  CHECK_THROWS_WITH(parse_with("/format_version", 2), ContainsSubstring("needs a newer Barb"));
  CHECK_THROWS_WITH(parse_with("/decoding/window", 2), ContainsSubstring("window"));
  CHECK_THROWS_WITH(parse_with("/decoding/window", -1), ContainsSubstring("window"));
  CHECK_THROWS_WITH(parse_with("/decoding/overlap", 100), ContainsSubstring("overlap"));
  CHECK_THROWS_WITH(parse_with("/decoding/thresholds/low/word", 0), ContainsSubstring("threshold"));
  CHECK_THROWS_WITH(parse_with("/labels", {"insult"}), ContainsSubstring("labels"));
  CHECK_THROWS_WITH(parse_with("/members/0/graph", "other"), ContainsSubstring("not listed"));
  CHECK_THROWS_WITH(parse_with("/files/..~1secret", {{"bytes", 1}, {"sha256", ""}}),
                    ContainsSubstring("not a plain file name"));
}

TEST_CASE("a file must have the listed size and hash") {
  CHECK_NOTHROW(sample().check_file("weights", 3, "bb"));
  CHECK_THROWS_WITH(sample().check_file("weights", 1, "bb"),
                    ContainsSubstring("weights: is damaged: it has 1 bytes"));
  CHECK_THROWS_WITH(sample().check_file("weights", 3, "cc"), ContainsSubstring("SHA-256"));
}
