#pragma once

#include <string_view>

#include "shared/text/mapped_text.hpp"
#include "shared/tokenizer/tokenizer.hpp"

namespace barb {

// Undoes the spellings that hide a word from a tokenizer, and leaves ordinary text as it is. Among possible
// readings it takes the one that `tokenizer` spells in the fewest tokens: there is no list of bad words.
MappedText undisguise(std::string_view text, const Tokenizer& tokenizer);

}  // namespace barb
