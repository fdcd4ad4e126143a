#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "shared/tokenizer/definition.hpp"
#include "shared/tokenizer/tokenizer.hpp"

namespace barb::tokenizer {

// Appends the tokens of each piece of a text, with spans in that text.
using Model =
    std::function<void(std::string_view text, std::span<const ByteSpan> pieces, std::vector<Token>& tokens)>;

Model make_word_piece(const Definition& definition);
Model make_bpe(const Definition& definition);
Model make_unigram(const Definition& definition);

}  // namespace barb::tokenizer
