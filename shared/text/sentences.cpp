#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "shared/text/unicode.hpp"
#include "shared/text/words.hpp"

namespace barb {
namespace {

constexpr std::u32string_view line_breaks = U"\n\r\f\x85\u2028\u2029";
constexpr std::u32string_view stops = U".!?…؟।";
constexpr std::u32string_view unspaced_stops = U"。！？";
constexpr std::u32string_view closers = U"\"')]*’”»」』）";

bool among(std::u32string_view characters, char32_t character) {
  return std::ranges::find(characters, character) != characters.end();
}

// Whether the full stop that follows `before` ends an initial ("J.", "U.S.", "e.g.") or a title.
bool is_abbreviation(std::string_view before) {
  constexpr std::array<std::string_view, 9> titles = {"Mr", "Mrs", "Ms",  "Dr", "Prof",
                                                      "St", "Sen", "Gov", "vs"};
  std::size_t start = before.size();
  while (start > 0 && is_ascii_letter(before[start - 1])) --start;
  const std::string_view word = before.substr(start);
  if (word.size() != 1) return std::ranges::find(titles, word) != titles.end();
  const char lead = start == 0 ? ' ' : before[start - 1];
  return lead == '.' || (lead == ' ' && is_ascii_upper(word[0]) && word != "I" && word != "U");
}

}  // namespace

std::vector<ByteSpan> split_sentences(std::string_view text) {
  std::vector<ByteSpan> sentences;
  bool open = false;
  char32_t stop = 0;  // the stop that the sentence so far ends in, closing quotes aside
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    end = grapheme_end(text, start);
    const char32_t character = character_at(text, start);
    if (is_whitespace(character)) {
      if (stop != 0 || among(line_breaks, character)) open = false;
      stop = 0;
      continue;
    }
    const bool plain = is_ascii_letter(character);
    if (!plain && (among(stops, character) || among(unspaced_stops, character))) {
      stop = character == '.' && is_abbreviation(text.substr(0, start)) ? 0 : character;
    } else if (stop != 0 && !among(closers, character)) {
      if (among(unspaced_stops, stop)) open = false;
      stop = 0;
    }
    if (!open) sentences.push_back(byte_span(start, end));
    sentences.back().end = byte_span(start, end).end;
    open = true;
  }
  return sentences;
}

}  // namespace barb
