// What Barb knows of each code point. The table generator shares this file.
#pragma once

#include <cstdint>

namespace barb {

// Unicode's general categories, merged where nothing tells them apart. Related ones are adjacent.
enum class Category : std::uint8_t {
  unassigned,
  control,
  format,
  private_use,
  separator,
  upper_letter,
  lower_letter,
  other_letter,
  digit,
  other_number,
  nonspacing_mark,
  spacing_mark,
  enclosing_mark,
  punctuation,
  symbol,  // mathematical, currency and modifier symbols
  other_symbol,
};

// The classes of Unicode Standard Annex 29, with the Indic conjunct classes folded in.
enum class GraphemeClass : std::uint8_t {
  other,
  control,
  prepend,
  consonant,
  pictographic,
  regional_indicator,
  hangul_l,
  hangul_v,
  hangul_t,
  hangul_lv,
  hangul_lvt,
  // These never start a grapheme.
  spacing_mark,
  non_joiner,
  extend,
  linker,
  joiner,
};

struct Character {
  Category category = Category::unassigned;
  GraphemeClass grapheme = GraphemeClass::other;
  bool invisible : 1 = false;  // default-ignorable
  bool has_lowercase : 1 = false;
  bool has_canonical_form : 1 = false;
  bool has_compatibility_form : 1 = false;  // one that differs from the canonical form
};

// Maps `count` code points from `first` on. The first becomes `size` bytes of the string pool at `offset`,
// and each later one the same with its last character one higher.
struct MappingRun {
  char32_t first = 0;
  std::uint16_t offset = 0;
  std::uint8_t size = 0;
  std::uint8_t count = 0;
};

// A code point's high, middle and low bits index three tables in turn.
inline constexpr unsigned low_bits = 4;
inline constexpr unsigned middle_bits = 5;

}  // namespace barb
