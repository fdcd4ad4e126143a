#pragma once

#include <string_view>
#include <vector>

#include "shared/text/offsets.hpp"

namespace barb {

// The units that a mark covers whole, in order. Spaces and ordinary punctuation belong to no word.
std::vector<ByteSpan> split_words(std::string_view text);

// Sentences in order, without the whitespace around them.
std::vector<ByteSpan> split_sentences(std::string_view text);

}  // namespace barb
