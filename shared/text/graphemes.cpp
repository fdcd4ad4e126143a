// Extended grapheme clusters, by the rules of Unicode Standard Annex 29.
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "shared/text/unicode.hpp"

namespace barb {
namespace {

using enum GraphemeClass;

// How much of a sequence that the next character could complete has been read.
enum class Sequence : std::uint8_t { none, emoji, joined_emoji, conjunct, linked_conjunct, half_flag };

Sequence advance(Sequence sequence, GraphemeClass next) {
  if (next == pictographic) return Sequence::emoji;
  if (next == consonant) return Sequence::conjunct;
  if (next == regional_indicator)
    return sequence == Sequence::half_flag ? Sequence::none : Sequence::half_flag;
  if (sequence == Sequence::emoji && next >= non_joiner)
    return next == joiner ? Sequence::joined_emoji : sequence;
  if ((sequence == Sequence::conjunct || sequence == Sequence::linked_conjunct) && next >= extend) {
    return next == linker ? Sequence::linked_conjunct : sequence;
  }
  return Sequence::none;
}

bool continues(GraphemeClass previous, GraphemeClass next, Sequence sequence) {
  if (previous == control || next == control) return false;
  if (previous == prepend || next >= spacing_mark) return true;
  switch (next) {
    case pictographic:
      return sequence == Sequence::joined_emoji;
    case consonant:
      return sequence == Sequence::linked_conjunct;
    case regional_indicator:
      return sequence == Sequence::half_flag;
    case hangul_l:
    case hangul_lv:
    case hangul_lvt:
      return previous == hangul_l;
    case hangul_v:
      return previous == hangul_l || previous == hangul_v || previous == hangul_lv;
    case hangul_t:
      return previous >= hangul_v && previous <= hangul_lvt;
    default:
      return false;
  }
}

}  // namespace

std::size_t grapheme_end(std::string_view text, std::size_t position) {
  if (position + 1 < text.size() && is_ascii(text[position]) && is_ascii(text[position + 1])) {
    return position + (text[position] == '\r' && text[position + 1] == '\n' ? 2 : 1);
  }
  GraphemeClass previous = describe(next_character(text, position)).grapheme;
  Sequence sequence = advance(Sequence::none, previous);
  for (std::size_t after = position; after < text.size(); position = after) {
    const GraphemeClass next = describe(next_character(text, after)).grapheme;
    if (!continues(previous, next, sequence)) break;
    sequence = advance(sequence, next);
    previous = next;
  }
  return position;
}

}  // namespace barb
