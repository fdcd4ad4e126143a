#pragma once

#include <cstdint>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/text/mapped_text.hpp"

namespace barb::tokenizer {

using Normalizer = std::function<void(MappedText&)>;

// The steps of a "normalizer", in order.
std::vector<Normalizer> make_normalizers(const nlohmann::json& settings);

struct BertNormalizer {
  bool clean_text = true;
  bool handle_chinese_chars = true;
  bool strip_accents = true;
  bool lowercase = true;

  void operator()(MappedText& mapped) const;
};

struct Replace {
  std::string pattern;
  std::string content;
  bool whole_run = false;  // the match goes on over any more of the pattern's characters

  void operator()(MappedText& mapped) const;
};

// SentencePiece's table of replacements, which is near NFKC.
class Precompiled {
 public:
  explicit Precompiled(std::string_view base64);

  void operator()(MappedText& mapped) const;

 private:
  [[nodiscard]] std::optional<std::string_view> find(std::string_view key) const;

  std::vector<std::uint32_t> trie_;
  std::string replacements_;
  bool keeps_ascii_ = true;
};

// NFKD, except that marks keep their order: it is only allowed where they are stripped next.
void decompose_compatibly(MappedText& mapped);
void strip_accents(MappedText& mapped);
void lowercase(MappedText& mapped);

}  // namespace barb::tokenizer
