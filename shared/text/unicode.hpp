// UTF-8 and character properties. Every `text` here is valid UTF-8, except the one that is_valid_utf8 checks.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "shared/text/character.hpp"

namespace barb {

bool is_valid_utf8(std::string_view text);
bool is_ascii(std::string_view text);
constexpr bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }
constexpr bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

// Reads the character at `position` and moves past it.
inline char32_t next_character(std::string_view text, std::size_t& position) {
  const char32_t lead = static_cast<unsigned char>(text[position++]);
  if (lead < 0x80) return lead;
  const unsigned following = 1U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
  char32_t character = lead & (0x3FU >> following);
  for (unsigned read = 0; read < following; ++read) {
    character = (character << 6U) | (static_cast<unsigned char>(text[position++]) & 0x3FU);
  }
  return character;
}

inline char32_t character_at(std::string_view text, std::size_t position) {
  return next_character(text, position);
}

// Moves `position` back over one character and reads it.
inline char32_t previous_character(std::string_view text, std::size_t& position) {
  --position;
  while (is_continuation(text[position])) --position;
  return character_at(text, position);
}

std::size_t count_characters(std::string_view text);
void append_utf8(std::string& text, char32_t character);

// The end of the grapheme that starts at `position`: "é" in two characters is one, and so is
// "👩‍👩‍👧".
std::size_t grapheme_end(std::string_view text, std::size_t position);

Character describe(char32_t character);
bool is_whitespace(char32_t character);
bool is_letter(char32_t character);
bool is_number(char32_t character);
bool is_alphanumeric(char32_t character);
bool is_mark(char32_t character);
// The first character of an emoji or a flag.
bool is_emoji(char32_t character);
// A digit, "#" or "*" drawn as an emoji key.
bool is_keycap(std::string_view grapheme);
// A letter of a script that puts no spaces between words: Han, kana, Thai, Lao, Myanmar and Khmer.
bool is_unspaced(char32_t character);

constexpr bool is_printable_ascii(char byte) { return byte >= ' ' && byte <= '~'; }
constexpr bool is_ascii_upper(char32_t character) { return character >= 'A' && character <= 'Z'; }
constexpr bool is_ascii_lower(char32_t character) { return character >= 'a' && character <= 'z'; }
constexpr bool is_ascii_letter(char32_t character) { return is_ascii_lower(character | 0x20U); }
constexpr bool is_ascii_digit(char32_t character) { return character >= '0' && character <= '9'; }
constexpr char to_ascii_lower(char byte) {
  return is_ascii_upper(byte) ? static_cast<char>(byte + 0x20) : byte;
}

std::string to_lowercase(std::string_view text);
void append_lowercase(std::string& text, char32_t character);
// The full decompositions of NFD and NFKD. Neither reorders marks.
void append_canonical(std::string& text, char32_t character);
void append_compatible(std::string& text, char32_t character);

}  // namespace barb
