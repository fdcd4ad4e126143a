#include "shared/text/unicode.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <span>

namespace barb {
namespace {

#include "shared/text/unicode_tables.inc"

bool within(char32_t character, char32_t first, char32_t last) {
  return character >= first && character <= last;
}

bool has_category(char32_t character, Category first, Category last) {
  const Category category = describe(character).category;
  return category >= first && category <= last;
}

// `character` is in one of `runs`.
void append_mapped(std::string& text, char32_t character, std::span<const MappingRun> runs) {
  const MappingRun run = *std::prev(std::ranges::upper_bound(runs, character, {}, &MappingRun::first));
  const std::string_view target(&string_pool[run.offset], run.size);
  std::size_t last = target.size();
  const char32_t last_character = previous_character(target, last);
  text += target.substr(0, last);
  append_utf8(text, last_character + (character - run.first));
}

}  // namespace

bool is_ascii(std::string_view text) {
  unsigned char bits = 0;
  for (const unsigned char byte : text) bits |= byte;  // no early exit, so that it vectorises
  return bits < 0x80;
}

bool is_valid_utf8(std::string_view text) {
  if (is_ascii(text)) return true;
  for (std::size_t position = 0; position < text.size();) {
    const auto lead = static_cast<unsigned char>(text[position]);
    if (lead < 0x80) {
      ++position;
      continue;
    }
    const std::size_t size = 2U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
    if (lead < 0xC2 || lead > 0xF4 || size > text.size() - position) return false;
    if (!std::ranges::all_of(text.substr(position + 1, size - 1), is_continuation)) return false;
    const char32_t character = next_character(text, position);
    if (size == 3 && (character < 0x800 || within(character, 0xD800, 0xDFFF))) return false;
    if (size == 4 && !within(character, 0x10000, 0x10FFFF)) return false;
  }
  return true;
}

std::size_t count_characters(std::string_view text) {
  return text.size() - std::ranges::count_if(text, is_continuation);
}

void append_utf8(std::string& text, char32_t character) {
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  unsigned following = 1U + (character >= 0x800 ? 1U : 0U) + (character >= 0x10000 ? 1U : 0U);
  text += static_cast<char>((0xFF80U >> following) | (character >> (6 * following)));
  while (following-- > 0) text += static_cast<char>(0x80U | ((character >> (6 * following)) & 0x3FU));
}

Character describe(char32_t character) {
  const unsigned high = high_table[character >> (low_bits + middle_bits)];
  const unsigned middle =
      middle_table[(high << middle_bits) + ((character >> low_bits) % (1U << middle_bits))];
  return characters[low_table[(middle << low_bits) + (character % (1U << low_bits))]];
}

bool is_whitespace(char32_t character) {
  if (character < 0x80) return character == ' ' || within(character, '\t', '\r');
  return character == 0x85 || describe(character).category == Category::separator;
}

bool is_letter(char32_t character) {
  return has_category(character, Category::upper_letter, Category::other_letter);
}

bool is_number(char32_t character) {
  return has_category(character, Category::digit, Category::other_number);
}

bool is_alphanumeric(char32_t character) {
  return has_category(character, Category::upper_letter, Category::other_number);
}

bool is_mark(char32_t character) {
  return has_category(character, Category::nonspacing_mark, Category::enclosing_mark);
}

bool is_emoji(char32_t character) {
  const GraphemeClass grapheme = describe(character).grapheme;
  return grapheme == GraphemeClass::pictographic || grapheme == GraphemeClass::regional_indicator;
}

bool is_keycap(std::string_view grapheme) {
  return grapheme.ends_with("\u20E3") && grapheme.find_first_of("0123456789#*") == 0;
}

bool is_unspaced(char32_t character) {
  if (character < 0xE00) return false;
  const bool south_east_asian =
      character <= 0xEFF || within(character, 0x1000, 0x109F) || within(character, 0x1780, 0x17FF);
  const bool kana = within(character, 0x3005, 0x30FF) || within(character, 0x31F0, 0x31FF) ||
                    within(character, 0xFF66, 0xFF9F);
  const bool han = within(character, 0x3400, 0x9FFF) || within(character, 0xF900, 0xFAFF) ||
                   within(character, 0x20000, 0x3FFFF);
  return (south_east_asian || kana || han) && is_letter(character);
}

std::string to_lowercase(std::string_view text) {
  std::string lower;
  lower.reserve(text.size());
  for (std::size_t position = 0; position < text.size();)
    append_lowercase(lower, next_character(text, position));
  return lower;
}

void append_lowercase(std::string& text, char32_t character) {
  if (character < 0x80) {
    text += to_ascii_lower(static_cast<char>(character));
  } else if (describe(character).has_lowercase) {
    append_mapped(text, character, lowercase_runs);
  } else {
    append_utf8(text, character);
  }
}

void append_canonical(std::string& text, char32_t character) {
  constexpr char32_t vowels = 21;
  constexpr char32_t finals = 28;
  if (!describe(character).has_canonical_form) {
    append_utf8(text, character);
  } else if (within(character, 0xAC00, 0xD7A3)) {  // a Hangul syllable
    const char32_t syllable = character - 0xAC00;
    append_utf8(text, 0x1100 + (syllable / finals / vowels));
    append_utf8(text, 0x1161 + (syllable / finals % vowels));
    if (syllable % finals != 0) append_utf8(text, 0x11A7 + (syllable % finals));
  } else {
    append_mapped(text, character, canonical_runs);
  }
}

void append_compatible(std::string& text, char32_t character) {
  if (describe(character).has_compatibility_form) {
    append_mapped(text, character, compatibility_runs);
  } else {
    append_canonical(text, character);
  }
}

}  // namespace barb
