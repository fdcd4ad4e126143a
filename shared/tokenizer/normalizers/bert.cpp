#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "shared/text/unicode.hpp"
#include "shared/tokenizer/normalizers/normalizers.hpp"

namespace barb::tokenizer {
namespace {

// BERT's own list, which is narrower than Unicode's.
bool is_chinese(char32_t character) {
  const auto within = [&](char32_t first, char32_t last) { return character >= first && character <= last; };
  return character >= 0x3400 && (within(0x4E00, 0x9FFF) || within(0x3400, 0x4DBF) || within(0xF900, 0xFAFF) ||
                                 within(0x20000, 0x2A6DF) || within(0x2A700, 0x2B81F) ||
                                 within(0x2B920, 0x2CEAF) || within(0x2F800, 0x2FA1F));
}

bool is_junk(char32_t character, Category category) {
  if (character == '\t' || character == '\n' || character == '\r') return false;
  return character == 0xFFFD || (category >= Category::control && category <= Category::private_use);
}

void append_normalized(const BertNormalizer& options, std::string& text, char32_t character) {
  const Character properties = describe(character);
  if (options.clean_text && is_junk(character, properties.category)) return;
  if (options.clean_text && is_whitespace(character)) {
    text += ' ';
    return;
  }
  const auto append_part = [&](char32_t part) {
    if (options.strip_accents && describe(part).category == Category::nonspacing_mark) return;
    (options.lowercase ? append_lowercase : append_utf8)(text, part);
  };
  const bool padded = options.handle_chinese_chars && is_chinese(character);
  if (padded) text += ' ';
  if (options.strip_accents && properties.has_canonical_form) {
    std::string parts;
    append_canonical(parts, character);
    for (std::size_t position = 0; position < parts.size();) append_part(next_character(parts, position));
  } else {
    append_part(character);
  }
  if (padded) text += ' ';
}

}  // namespace

void BertNormalizer::operator()(MappedText& mapped) const {
  // Most ASCII keeps its length, so it changes in place.
  if (lowercase)
    std::ranges::transform(mapped.text, mapped.text.begin(), [](char byte) { return to_ascii_lower(byte); });
  const std::string_view text = mapped.text;
  std::size_t position = 0;
  for (; position < text.size(); ++position) {
    if (is_printable_ascii(text[position])) continue;
    if (text[position] != '\n') break;
    if (clean_text) mapped.text[position] = ' ';
  }
  if (position == text.size()) return;

  MappedText normalized;
  normalized.reserve(text.size());
  for (position = 0; position < text.size();) {
    const std::size_t start = position;
    while (position < text.size() && is_printable_ascii(text[position])) ++position;
    if (position > start) {
      normalized.append_part(mapped, byte_span(start, position));
    } else {
      append_normalized(*this, normalized.text, next_character(text, position));
      normalized.attribute(mapped.sources[start]);
    }
  }
  mapped = std::move(normalized);
}

}  // namespace barb::tokenizer
