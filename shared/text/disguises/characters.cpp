// The steps that need no vocabulary: each character's own properties decide.
#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "shared/text/disguises/look_alikes.hpp"
#include "shared/text/disguises/steps.hpp"
#include "shared/text/rewriter.hpp"
#include "shared/text/unicode.hpp"

namespace barb::disguises {
namespace {

constexpr char32_t soft_hyphen = 0xAD;

bool is_invisible(char32_t character) {
  const Character properties = describe(character);
  const bool control = properties.category == Category::control && !is_whitespace(character);
  return control || properties.invisible || character == 0xFFFD;
}

// The plain letters that a styled one stands for, or nothing.
std::string plain_letters(char32_t character) {
  if (character < 0x100) return {};  // "º" and "ª" are ordinary spelling
  // Alphabets that Unicode does not decompose to bare letters: "⒜", "🄐", "🅐", "🅰" and small capitals.
  for (const char32_t first : {U'⒜', U'🄐', U'🅐', U'🅰'}) {
    if (character >= first && character < first + 26) return {static_cast<char>('a' + (character - first))};
  }
  constexpr std::u32string_view small_capitals = U"ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡxʏᴢ";
  if (const auto index = small_capitals.find(character); index != std::u32string_view::npos) {
    return {static_cast<char>('a' + index)};
  }
  if (!describe(character).has_compatibility_form) return {};
  std::string plain;
  append_compatible(plain, character);
  const bool sign = plain.size() > 1 && !is_letter(character);  // "™" is no part of a word, unlike "ﬁ"
  return !sign && std::ranges::all_of(plain, is_ascii_letter) ? plain : "";
}

// Full-width punctuation, digits and spaces are at home in Chinese, so they fold only beside styled letters.
std::string plain_sign(char32_t character) {
  const Character properties = describe(character);
  const bool full_width = character >= 0xFF01 && character <= 0xFF5E;
  if (!full_width && character != 0x3000 && properties.category != Category::digit) return {};
  std::string plain;
  if (properties.has_compatibility_form) append_compatible(plain, character);
  return plain;
}

// Up to two of the accents that Latin alphabets use: decomposed Vietnamese "ệ" is real, and "e̶" is not.
bool are_real_accents(std::string_view marks) {
  constexpr std::u32string_view other_accents = U"\u031B\u0323\u0326\u0327\u0328";
  for (std::size_t position = 0, count = 1; position < marks.size(); ++count) {
    const char32_t mark = next_character(marks, position);
    const bool usual =
        (mark >= 0x300 && mark <= 0x30C) || other_accents.find(mark) != std::u32string_view::npos;
    if (count > 2 || !usual) return false;
  }
  return true;
}

bool is_symbol(char32_t character) {
  if (character < 0x80) return false;
  const Character properties = describe(character);
  // An unassigned character is most likely an emoji newer than our tables.
  return properties.category >= Category::symbol || properties.category == Category::other_number ||
         properties.category == Category::unassigned;
}

bool needs_space(char32_t symbol, char32_t neighbour) {
  if (!is_symbol(symbol) || is_symbol(neighbour) || is_unspaced(neighbour)) return false;
  return is_letter(neighbour) || (is_emoji(symbol) && is_number(neighbour));  // "£5" and "5°" stay whole
}

}  // namespace

void fold_characters(MappedText& mapped) {
  const std::string_view text = mapped.text;
  Rewriter rewriter(mapped);
  bool after_latin = true;
  bool after_styled = false;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    end = grapheme_end(text, start);
    const ByteSpan grapheme = byte_span(start, end);
    if (end == start + 1 && is_plain(text[start])) {
      after_latin = true;
      after_styled = false;
      continue;
    }
    std::size_t base_end = start;
    const char32_t base = next_character(text, base_end);
    const std::string_view marks = text.substr(base_end, end - base_end);
    if (is_invisible(base)) {
      // Persian, Thai and other scripts spell with invisible characters, so theirs stay.
      const bool before_latin = end < text.size() && is_ascii_letter(text[end]);
      if (after_latin || before_latin)
        rewriter.replace(grapheme, {&hidden_gap, base == soft_hyphen ? 0U : 1U});
      continue;
    }
    std::string plain = plain_letters(base);
    if (plain.empty()) {
      plain = plain_sign(base);
      if (!plain.empty() && !after_styled &&
          (end == text.size() || plain_letters(character_at(text, end)).empty())) {
        plain.clear();
      }
    }
    after_styled = !plain.empty();
    after_latin = after_styled || is_latin(base) || (base < 0x80 && base >= ' ') || look_alike(base) != 0;
    if (after_styled) {
      rewriter.replace(grapheme, plain);
    } else if (after_latin && !is_keycap(grapheme.in(text)) && !are_real_accents(marks)) {
      rewriter.replace(grapheme, text.substr(start, base_end - start));
    }
  }
  rewriter.finish();
}

void set_symbols_apart(MappedText& mapped) {
  const std::string_view text = mapped.text;
  Rewriter rewriter(mapped);
  char32_t previous = ' ';
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    end = grapheme_end(text, start);
    const char32_t current = is_keycap(text.substr(start, end - start)) ? U'🔟' : character_at(text, start);
    if ((previous | current) >= 0x80 && (needs_space(previous, current) || needs_space(current, previous))) {
      rewriter.replace(byte_span(start, start), " ");
    }
    previous = current;
  }
  rewriter.finish();
}

}  // namespace barb::disguises
