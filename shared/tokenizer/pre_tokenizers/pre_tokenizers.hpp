#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string_view>
#include <vector>

#include "shared/text/mapped_text.hpp"

namespace barb::tokenizer {

// Gives the pieces that the model reads one at a time. None is empty. It may rewrite the text first.
using PreTokenizer = std::function<std::vector<ByteSpan>(MappedText&)>;

PreTokenizer make_pre_tokenizer(const nlohmann::json& settings);

// Splits at whitespace and around each punctuation mark.
std::vector<ByteSpan> split_bert(const MappedText& mapped);

}  // namespace barb::tokenizer
