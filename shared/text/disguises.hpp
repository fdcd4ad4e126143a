#pragma once

#include <string_view>

#include "shared/text/mapped_text.hpp"

namespace barb {

// Undoes the spellings that hide a word from a tokenizer, and leaves ordinary text as it is.
MappedText undisguise(std::string_view text);

}  // namespace barb
