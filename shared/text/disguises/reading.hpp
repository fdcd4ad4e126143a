// How the steps judge a possible reading.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "shared/tokenizer/tokenizer.hpp"

namespace barb::disguises {

// The tokens of `word` in lower case and in mid-sentence. Few tokens mean a familiar word.
std::vector<Token> spell(std::string_view word, const Tokenizer& tokenizer);

bool is_vowel(char letter);

// Finds URLs and e-mail addresses, whose odd spellings are no disguise.
class Addresses {
 public:
  explicit Addresses(std::string_view text) : text_(text) {}

  // Positions must not descend.
  bool cover(std::size_t position);

 private:
  std::string_view text_;
  std::size_t end_ = 0;  // of the last stretch between spaces that was looked at
  bool is_address_ = false;
};

}  // namespace barb::disguises
