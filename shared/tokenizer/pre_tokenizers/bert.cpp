#include <cstddef>
#include <string_view>
#include <vector>

#include "shared/text/unicode.hpp"
#include "shared/tokenizer/pre_tokenizers/pre_tokenizers.hpp"

namespace barb::tokenizer {
namespace {

// BERT counts every ASCII symbol as punctuation, "$" and "^" too.
bool is_punctuation(char32_t character) {
  if (character < 0x80) return character > ' ' && character <= '~' && !is_ascii_digit(character);
  return describe(character).category == Category::punctuation;
}

}  // namespace

std::vector<ByteSpan> split_bert(const MappedText& mapped) {
  const std::string_view text = mapped.text;
  std::vector<ByteSpan> pieces;
  pieces.reserve((text.size() / 4) + 1);
  std::size_t start = 0;
  for (std::size_t next = 0; next < text.size();) {
    const std::size_t position = next;
    const char32_t character = next_character(text, next);
    if (is_ascii_letter(character)) continue;
    const bool punctuation = is_punctuation(character);
    if (character != ' ' && !punctuation && !is_whitespace(character)) continue;
    if (start < position) pieces.push_back(byte_span(start, position));
    if (punctuation) pieces.push_back(byte_span(position, next));
    start = next;
  }
  if (start < text.size()) pieces.push_back(byte_span(start, text.size()));
  return pieces;
}

}  // namespace barb::tokenizer
