#include "server/detector/detector.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <random>

#include "shared/bundle/graph_check.hpp"
#include "shared/error.hpp"
#include "shared/files/files.hpp"
#include "tests/scratch_folder.hpp"
#include "tests/server/support/toy_bundle.hpp"

using namespace barb;
using namespace barb::testing;
using Catch::Matchers::ContainsSubstring;
namespace fs = std::filesystem;

TEST_CASE_METHOD(ScratchFolder, "a bundle marks a word in any window", "[detector]") {
  const Detector detector(ToyBundle{}.write(path()), Device::automatic);
  std::string text;
  for (int word = 0; word < 2000; ++word) text += "word ";
  CHECK_FALSE(detector.detect(text).toxic());
  CHECK(detector.detect(text + "you idiot").byte_spans() == std::vector<ByteSpan>{{10004, 10009}});
}

TEST_CASE_METHOD(ScratchFolder, "a damaged file of a bundle is named", "[detector]") {
  ToyBundle{}.write(path());
  const std::string name = GENERATE("barb.json", "tokenizer.json", "weights.bin", "model.onnx", "cuda.onnx");
  auto bytes = read_file(path() / name);
  SECTION("missing") { fs::remove(path() / name); }
  SECTION("cut in half") { fs::resize_file(path() / name, bytes.size() / 2); }
  SECTION("one byte changed") {
    bytes[0] ^= 1;
    write_file(path() / name, bytes);
  }
  CHECK_THROWS_WITH(Detector(path()), ContainsSubstring(path().string() + ": " + name + ": "));
}

TEST_CASE_METHOD(ScratchFolder, "a stranger's bundle stays inside its folder", "[detector]") {
  const auto outside = write("outside.bin", std::string(4096, '\0'));
  const auto bundle = path() / "bundle";
  for (const std::string& location :
       {outside, std::string("../outside.bin"), std::string("tokenizer.json")}) {
    CHECK_THROWS_WITH(Detector(ToyBundle{.tensor_location = location}.write(bundle)),
                      ContainsSubstring("model.onnx: takes a tensor from outside"));
  }
  CHECK_THROWS_WITH(Detector(ToyBundle{.domain = "example"}.write(bundle)),
                    ContainsSubstring("custom operator"));
  CHECK_THROWS_WITH(Detector(ToyBundle{.extra_operator = "Loop"}.write(bundle)),
                    ContainsSubstring("operator Loop"));

  ToyBundle{}.write(bundle);
  fs::rename(bundle / "weights.bin", outside);
  fs::create_symlink(outside, bundle / "weights.bin");
  CHECK_THROWS_WITH(Detector(bundle), ContainsSubstring("weights.bin: is a link"));
}

TEST_CASE_METHOD(ScratchFolder, "wrong outputs are errors, never clean results", "[detector]") {
  CHECK_THROWS_WITH(Detector(ToyBundle{.extra_operator = "Shape"}.write(path())),
                    ContainsSubstring("model.onnx"));
  CHECK_THROWS_WITH(Detector(ToyBundle{.extra_operator = "GlobalMaxPool"}.write(path())),
                    ContainsSubstring("token_logits has"));
  CHECK_THROWS_WITH(Detector(ToyBundle{.gives_nan = true}.write(path())).detect("idiot"),
                    ContainsSubstring("NaN"));
}

TEST_CASE_METHOD(ScratchFolder, "the graph check survives any damage", "[detector]") {
  ToyBundle{}.write(path());
  const auto graph = read_file(path() / "model.onnx");
  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    auto damaged = graph;
    for (int change = 0; change < 3; ++change)
      damaged[random() % damaged.size()] = static_cast<char>(random());
    try {
      check_graph("model.onnx", damaged, "weights.bin");
    } catch (const Error&) {
      ++refused;
    }
  }
  CHECK(refused > 1000);
}
