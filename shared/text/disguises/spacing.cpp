// Words that were broken into pieces, by separators or by invisible characters.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/text/disguises/reading.hpp"
#include "shared/text/disguises/steps.hpp"
#include "shared/text/rewriter.hpp"
#include "shared/text/unicode.hpp"

namespace barb::disguises {
namespace {

constexpr std::size_t longest_word = 16;
constexpr std::string_view separators = " .-_*";

bool is_one_of(std::string_view set, char byte) {
  return set.find(to_ascii_lower(byte)) != std::string_view::npos;
}

// Pieces, grouped into words.
struct Grouping {
  std::vector<bool> starts_word;  // one per piece
  std::size_t tokens = 0;
};

// About nine a token. Vocabularies list common tokens first, so between equal counts the commoner words win.
// Each word adds a little, unless it is among the commonest.
double cost_of(std::string_view word, std::span<const Token> tokens, bool common) {
  constexpr double word_cost = 3;
  constexpr double stray_letter_cost = 6;
  double cost = common && word != "i" ? 0 : word_cost;
  if (word.size() == 1 && word != "i") cost = is_one_of("aiu", word[0]) ? 0 : stray_letter_cost;
  for (const Token& token : tokens) cost += std::log(token.id + 1000.0);
  return cost;
}

Grouping group_into_words(std::string_view text, std::span<const ByteSpan> pieces,
                          const Tokenizer& tokenizer) {
  struct Best {
    double cost = std::numeric_limits<double>::infinity();
    std::size_t tokens = 0;
    std::size_t last_start = 0;
    bool ends_common = true;
  };
  std::vector<Best> best(pieces.size() + 1);  // for each number of leading pieces
  best[0].cost = 0;
  const std::vector<Token> the = spell("the", tokenizer);
  const std::int32_t commonest = the.empty() ? 0 : the[0].id + 100;
  for (std::size_t first = 0; first < pieces.size(); ++first) {
    std::string word;
    for (std::size_t last = first; last < pieces.size(); ++last) {
      if (last > first && word.size() + pieces[last].in(text).size() > longest_word) break;
      word += pieces[last].in(text);
      const std::vector<Token> tokens = spell(word, tokenizer);
      // Two letters after an uncommon word are more likely its ending, as the "on" of "moron" is.
      const bool common =
          tokens.size() == 1 && tokens[0].id < commonest && (word.size() > 2 || best[first].ends_common);
      const double cost = best[first].cost + cost_of(word, tokens, common);
      if (cost < best[last + 1].cost)
        best[last + 1] = {cost, best[first].tokens + tokens.size(), first, common};
    }
  }
  Grouping grouping{std::vector<bool>(pieces.size()), best.back().tokens};
  for (std::size_t end = pieces.size(); end > 0; end = best[end].last_start)
    grouping.starts_word[best[end].last_start] = true;
  return grouping;
}

void join(std::span<const ByteSpan> pieces, const Grouping& grouping, Rewriter& rewriter) {
  for (std::size_t index = 1; index < pieces.size(); ++index) {
    rewriter.replace({pieces[index - 1].end, pieces[index].start}, grouping.starts_word[index] ? " " : "");
  }
}

// A letter with no other beside it. The "s" of "it's" and the "I" of "I'm" are not alone.
bool is_lone_letter(std::string_view text, std::size_t position) {
  if (position >= text.size() || !is_ascii_letter(text[position])) return false;
  const auto is_apostrophe = [](char32_t character) { return character == '\'' || character == U'’'; };
  const auto is_attached = [&](std::size_t cursor, std::size_t edge, auto step) {
    if (cursor == edge) return false;
    const char32_t neighbour = step(text, cursor);
    if (is_apostrophe(neighbour)) return cursor != edge && is_alphanumeric(step(text, cursor));
    return is_alphanumeric(neighbour) || is_mark(neighbour);
  };
  return !is_attached(position + 1, text.size(), next_character) &&
         !is_attached(position, 0, previous_character);
}

// The lone letters from `start` on that have one and the same separator between them.
std::vector<ByteSpan> read_letters(std::string_view text, std::size_t start) {
  constexpr std::size_t longest_separator = 3;
  std::string_view separator = text.substr(start + 1, longest_separator);
  separator = separator.substr(0, separator.find_first_not_of(separators));
  const std::size_t step = 1 + separator.size();
  if (separator.empty() || !is_lone_letter(text, start + step)) return {};
  std::vector<ByteSpan> letters = {byte_span(start, start + 1)};
  for (std::size_t next = start + step; is_lone_letter(text, next); next += step) {
    if (text.substr(next - separator.size(), separator.size()) != separator) break;
    // In "u r a c.l.o.w.n" the "c" belongs to the dots.
    if (separator == " " && is_lone_letter(text, next + 2) && is_one_of(separators.substr(1), text[next + 1]))
      break;
    letters.push_back(byte_span(next, next + 1));
  }
  return letters;
}

// Whether the "a" of "a m o r o n" is a word. A vocabulary that happens to hold "amor" cannot tell.
bool starts_with_article(std::string_view text, std::span<const ByteSpan> letters, const Grouping& grouping,
                         const Tokenizer& tokenizer) {
  if (letters.size() < 4 || grouping.tokens == 1) return false;
  const auto letter = [&](std::size_t index) { return to_ascii_lower(text[letters[index].start]); };
  const bool pronounceable = is_vowel(letter(2)) || is_one_of("hlrw", letter(2)) || letter(1) == 's';
  return letter(0) == 'a' && !is_vowel(letter(1)) && letter(1) != letter(2) && pronounceable &&
         group_into_words(text, letters.subspan(1), tokenizer).tokens <= grouping.tokens;
}

void join_letters(std::string_view text, std::span<const ByteSpan> letters, const Tokenizer& tokenizer,
                  Rewriter& rewriter) {
  const auto all = [&](auto test) {
    return std::ranges::all_of(letters, [&](ByteSpan letter) { return test(text[letter.start]); });
  };
  const char separator = text[letters[0].end];
  const bool initials =
      separator == '.' && (!all(is_ascii_lower) || text.substr(letters.back().end).starts_with('.'));
  const bool chat =
      separator == ' ' && all([](char letter) { return is_one_of("airu", letter); });  // "u r a"
  if (chat || (initials && letters.size() == 3)) return;                               // "U.S.A."

  const Grouping grouping = group_into_words(text, letters, tokenizer);
  if (separator == ' ' && starts_with_article(text, letters, grouping, tokenizer)) {
    letters = letters.subspan(1);
    join(letters, group_into_words(text, letters, tokenizer), rewriter);
  } else if (separator == '*' ? grouping.tokens == 1 : grouping.tokens * 2 <= letters.size() + 1) {
    join(letters, grouping, rewriter);  // stars that spell nothing are masks: "f*c*i*g"
  }
}

}  // namespace

void join_spaced_letters(MappedText& mapped, const Tokenizer& tokenizer) {
  const std::string_view text = mapped.text;
  Rewriter rewriter(mapped);
  Addresses addresses(text);
  for (std::size_t position = 0; position + 1 < text.size(); ++position) {
    if (is_ascii_letter(text[position + 1]) || (position > 0 && is_ascii_letter(text[position - 1])))
      continue;
    if (!is_lone_letter(text, position)) continue;
    const std::vector<ByteSpan> letters = read_letters(text, position);
    if (letters.size() < 3) continue;
    if (!addresses.cover(position)) join_letters(text, letters, tokenizer, rewriter);
    position = letters.back().start;
  }
  rewriter.finish();
}

void close_hidden_gaps(MappedText& mapped, const Tokenizer& tokenizer) {
  const std::string_view text = mapped.text;
  Rewriter rewriter(mapped);
  for (std::size_t gap = text.find(hidden_gap); gap != std::string_view::npos;) {
    std::size_t position = gap;
    while (position > 0 && is_ascii_letter(text[position - 1])) --position;
    std::vector<ByteSpan> pieces;
    while (position < text.size() && is_ascii_letter(text[position])) {
      const std::size_t start = position;
      while (position < text.size() && is_ascii_letter(text[position])) ++position;
      pieces.push_back(byte_span(start, position));
      position = text.find_first_not_of(hidden_gap, position);
    }
    if (pieces.size() > 1) {
      join(pieces, group_into_words(text, pieces, tokenizer), rewriter);
      position = pieces.back().end;
    } else {
      position = std::min(text.find_first_not_of(hidden_gap, gap), text.size());
      rewriter.replace(byte_span(gap, position), "");
    }
    gap = text.find(hidden_gap, position);
  }
  rewriter.finish();
}

}  // namespace barb::disguises
