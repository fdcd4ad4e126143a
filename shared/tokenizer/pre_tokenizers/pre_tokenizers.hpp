#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "shared/text/mapped_text.hpp"

namespace barb::tokenizer {

// Gives the pieces that the model reads one at a time. None is empty. It may rewrite the text first.
using PreTokenizer = std::function<std::vector<ByteSpan>(MappedText&)>;

PreTokenizer make_pre_tokenizer(const nlohmann::json& settings);

// Splits at whitespace and around each punctuation mark.
std::vector<ByteSpan> split_bert(const MappedText& mapped);

// Splits into words, numbers and runs of symbols, each with the space before it.
std::vector<ByteSpan> split_byte_level(const MappedText& mapped);

// Starts each word with a marker, "▁", in place of its space.
struct Metaspace {
  std::string replacement;
  bool split_whitespace = false;  // WhitespaceSplit comes first

  std::vector<ByteSpan> operator()(MappedText& mapped) const;
};

}  // namespace barb::tokenizer
