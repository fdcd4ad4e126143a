// A small tokenizer.json of each family, for tests and as seeds for fuzzing.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "shared/text/unicode.hpp"

namespace barb::testing {

inline nlohmann::json word_piece_sample() {
  return nlohmann::json::parse(R"({
    "added_tokens": [{"id": 2, "content": "[SEP]", "special": true}],
    "normalizer": {"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true,
                   "strip_accents": null, "lowercase": true},
    "pre_tokenizer": {"type": "BertPreTokenizer"},
    "post_processor": {"type": "TemplateProcessing",
      "single": [{"SpecialToken": {"id": "[CLS]"}}, {"Sequence": {"id": "A"}}, {"SpecialToken": {"id": "[SEP]"}}],
      "special_tokens": {"[CLS]": {"ids": [1]}, "[SEP]": {"ids": [2]}}},
    "model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
      "max_input_chars_per_word": 20,
      "vocab": {"[UNK]": 0, "[CLS]": 1, "[SEP]": 2, "you": 3, "clown": 4, "##s": 5, "##ish": 6, "##i": 7, "cafe": 8,
                "istanbul": 9, ",": 10, "[": 11, "]": 12, "sep": 13, "好": 14, "a": 15, "##a": 16}}})");
}

inline nlohmann::json bpe_sample() {
  auto sample = nlohmann::json::parse(R"({
    "pre_tokenizer": {"type": "ByteLevel", "add_prefix_space": false},
    "post_processor": {"type": "RobertaProcessing", "cls": ["<s>", 256], "sep": ["</s>", 257],
                       "trim_offsets": true, "add_prefix_space": false},
    "model": {"type": "BPE", "merges": ["b c", "a b", "ab c", "Ġ a", "a a", "' s"],
      "vocab": {"<s>": 256, "</s>": 257, "bc": 258, "ab": 259, "abc": 260, "Ġa": 261, "aa": 262, "'s": 263}}})");
  for (char32_t byte = 0, spare = 256; byte < 256; ++byte) {
    std::string token;
    append_utf8(token, (byte > ' ' && byte <= '~') || (byte > 0xA0 && byte != 0xAD) ? byte : spare++);
    sample["model"]["vocab"][token] = std::uint32_t{byte};
  }
  return sample;
}

// A SentencePiece table with one entry, in base64.
inline std::string charsmap(std::string_view key, std::string_view replacement) {
  std::vector<std::uint32_t> units(256 * (key.size() + 2));
  units[0] = 256U << 10U;
  for (std::uint32_t depth = 1; depth <= key.size(); ++depth) {
    const std::uint32_t byte = static_cast<unsigned char>(key[depth - 1]);
    const std::uint32_t node = (256 * depth) ^ byte;
    units[node] = byte | (depth == key.size() ? 0x100U : 0U) | ((node ^ (256 * (depth + 1))) << 10U);
  }
  units.insert(units.begin(), static_cast<std::uint32_t>(4 * units.size()));
  std::string table(reinterpret_cast<const char*>(units.data()), 4 * units.size());
  table += replacement;
  table.resize(((table.size() / 3) + 1) * 3);
  std::string base64;
  for (std::size_t start = 0; start < table.size(); start += 3) {
    std::uint32_t bits = 0;
    for (const unsigned char byte : table.substr(start, 3)) bits = (bits << 8U) | byte;
    for (const unsigned shift : {18, 12, 6, 0}) {
      base64 += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[(bits >> shift) % 64];
    }
  }
  return base64;
}

inline nlohmann::json unigram_sample() {
  auto sample = nlohmann::json::parse(R"({
    "added_tokens": [{"id": 1, "content": "<s>", "special": true}, {"id": 2, "content": "</s>", "special": true}],
    "normalizer": {"type": "Sequence", "normalizers": [
      {"type": "Replace", "pattern": {"String": "``"}, "content": "\""},
      {"type": "NFKD"}, {"type": "StripAccents"}, {"type": "Lowercase"}, {"type": "Precompiled"}]},
    "pre_tokenizer": {"type": "Sequence", "pretokenizers": [
      {"type": "WhitespaceSplit"}, {"type": "Metaspace", "replacement": "▁", "add_prefix_space": true}]},
    "post_processor": {"type": "BertProcessing", "cls": ["<s>", 1], "sep": ["</s>", 2]},
    "model": {"type": "Unigram", "unk_id": 0, "vocab": [
      ["<unk>", 0], ["<s>", 0], ["</s>", 0], ["▁", -2.5], ["▁ab", -3], ["▁a", -1.5], ["bc", -1], ["c", -4],
      ["\"", -3], ["s", -3]]}})");
  sample["normalizer"]["normalizers"][4]["precompiled_charsmap"] = charsmap("ß", "ss");
  return sample;
}

}  // namespace barb::testing
