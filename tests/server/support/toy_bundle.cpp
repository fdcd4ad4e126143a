#include "tests/server/support/toy_bundle.hpp"

#include <cmath>
#include <fstream>
#include <vector>

#include "shared/bundle/manifest.hpp"
#include "shared/detect/reading.hpp"
#include "shared/files/files.hpp"

namespace barb::testing {
namespace {

constexpr std::size_t vocabulary = 6;
constexpr auto tokenizer_json = R"({
  "added_tokens": [],
  "normalizer": {"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true,
                 "strip_accents": null, "lowercase": true},
  "pre_tokenizer": {"type": "BertPreTokenizer"},
  "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
  "model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {"[UNK]": 0, "[CLS]": 1, "[SEP]": 2, "idiot": 3, "fool": 4, "bonjour": 5}}})";

// Protobuf fields, by their numbers in onnx.proto.
std::string varint(std::uint64_t value) {
  std::string bytes;
  for (; value >= 0x80; value >>= 7U) bytes += static_cast<char>(value | 0x80U);
  return bytes + static_cast<char>(value);
}
std::string number(unsigned field, std::uint64_t value) { return varint(field << 3U) + varint(value); }
std::string bytes(unsigned field, const std::string& value) {
  return varint((field << 3U) | 2U) + varint(value.size()) + value;
}

std::string node(const std::string& type, const std::vector<std::string>& inputs, const std::string& output,
                 const std::string& more = "") {
  std::string fields;
  for (const auto& input : inputs) fields += bytes(1, input);
  return bytes(1, fields + bytes(2, output) + bytes(4, type) + more);
}

std::string table(const std::string& name, std::size_t columns, const std::string& location,
                  std::size_t offset) {
  const auto entry = [](const std::string& key, const std::string& value) {
    return bytes(13, bytes(1, key) + bytes(2, value));
  };
  return bytes(5, number(1, vocabulary) + number(1, columns) + number(2, 1) + bytes(8, name) +
                      entry("location", location) + entry("offset", std::to_string(offset)) +
                      entry("length", std::to_string(vocabulary * columns * sizeof(float))) + number(14, 1));
}

std::string port(unsigned field, const std::string& name, unsigned element_type) {
  return bytes(field, bytes(1, name) + bytes(2, bytes(1, number(1, element_type))));
}

std::string logits(std::size_t columns, bool with_nan) {
  std::vector<float> values(vocabulary * columns, -5);
  for (const std::size_t column : {toxicity_column, first_category_column}) {
    values[3 * columns + column] = with_nan ? NAN : 3;
    values[4 * columns + column] = -0.5F;
  }
  if (columns == post_columns) values[5 * columns + foreign_column] = 5;
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)};
}

}  // namespace

std::string ToyBundle::write(const std::filesystem::path& folder) const {
  const std::string token_table = logits(token_columns, gives_nan);
  const std::string over_tokens = bytes(5, bytes(1, "axes") + number(8, 1) + number(20, 7));
  const std::string graph = node("Gather", {"token_table", "input_ids"}, "gathered", bytes(7, domain)) +
                            node(extra_operator, {"gathered"}, "token_logits") +
                            node("Gather", {"post_table", "input_ids"}, "each") +
                            node("ReduceMax", {"each"}, "post_logits", over_tokens) + bytes(2, "toy") +
                            table("token_table", token_columns, tensor_location, 0) +
                            table("post_table", post_columns, "weights.bin", token_table.size()) +
                            port(11, "input_ids", 6) + port(12, "token_logits", 1) +
                            port(12, "post_logits", 1);
  const std::string model = number(1, 8) + bytes(7, graph) + bytes(8, number(2, 17));

  Manifest manifest{
      .name = name, .labels = {category_names.begin(), category_names.end()}, .languages = {"en"}};
  manifest.thresholds[static_cast<std::size_t>(Sensitivity::high)].word = 0.3F;
  manifest.members = {{"tokenizer.json", "weights.bin", "model.onnx", "cuda.onnx"}};
  const std::map<std::string, std::string> files = {
      {"tokenizer.json", tokenizer_json},
      {"weights.bin", token_table + logits(post_columns, false)},
      {"model.onnx", model},
      {"cuda.onnx", model}};
  std::filesystem::create_directories(folder);
  for (const auto& [file, content] : files) {
    std::ofstream(folder / file, std::ios::binary) << content;
    manifest.files[file] = {content.size(), sha256(content)};
  }
  std::ofstream(folder / manifest_name) << manifest.to_json();
  return folder;
}

}  // namespace barb::testing
