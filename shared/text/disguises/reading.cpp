#include "shared/text/disguises/reading.hpp"

#include <algorithm>
#include <string>

#include "shared/text/unicode.hpp"

namespace barb::disguises {
namespace {

bool is_address(std::string_view chunk) {
  for (const std::string_view sign : {"://", ":~", "www."}) {
    if (chunk.find(sign) != std::string_view::npos) return true;
  }
  // A domain's dot comes after an "@" or before a "/".
  const std::size_t at = chunk.find('@');
  const std::size_t slash = chunk.rfind('/');
  for (std::size_t dot = 1; dot + 2 < chunk.size(); ++dot) {
    if (chunk[dot] != '.' || chunk[dot - 1] == '.') continue;
    if (!is_ascii_lower(chunk[dot + 1]) || !is_ascii_lower(chunk[dot + 2])) continue;
    if (at < dot || (slash != std::string_view::npos && slash > dot)) return true;
  }
  return false;
}

}  // namespace

std::vector<Token> spell(std::string_view word, const Tokenizer& tokenizer) {
  return tokenizer.encode(" " + to_lowercase(word));
}

bool is_vowel(char letter) {
  return std::string_view("aeiouy").find(to_ascii_lower(letter)) != std::string_view::npos;
}

bool Addresses::cover(std::size_t position) {
  if (position >= end_) {
    constexpr std::string_view spaces = " \t\r\n";
    const std::size_t start = text_.find_last_of(spaces, position) + 1;
    end_ = std::min(text_.find_first_of(spaces, position), text_.size());
    is_address_ = is_address(text_.substr(start, end_ - start));
  }
  return is_address_;
}

}  // namespace barb::disguises
