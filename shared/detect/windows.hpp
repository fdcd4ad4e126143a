#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "shared/text/offsets.hpp"
#include "shared/tokenizer/tokenizer.hpp"

namespace barb {

// Covers a text with ranges in which no tokenization has more than `capacity` tokens, so that every member
// of an ensemble reads the same words. Neighbours share about `overlap` tokens, and a range splits a word
// only when that word alone is too long.
std::vector<ByteSpan> plan_windows(std::span<const std::vector<Token>> tokenizations,
                                   std::span<const ByteSpan> words, std::size_t capacity,
                                   std::size_t overlap);

// The tokens that start inside `window`.
std::span<const Token> tokens_in(std::span<const Token> tokens, ByteSpan window);

// The words that reach into `window`.
std::span<const ByteSpan> words_in(std::span<const ByteSpan> words, ByteSpan window);

}  // namespace barb
