// Words with digits or symbols for letters, or with letters stretched.
#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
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

constexpr std::size_t max_runs = 20;
constexpr std::size_t max_readings = 32;

constexpr std::size_t token_cost = 100;
constexpr std::size_t rejected = 1'000'000;

// The letters that a digit or symbol can stand for, likeliest first.
constexpr std::string_view letters_for(char stand_in) {
  constexpr std::string_view stand_ins = "013456789@$!|+";
  constexpr std::array<std::string_view, stand_ins.size()> letters = {"o", "il", "e",   "a", "s", "g",  "t",
                                                                      "b", "g",  "auo", "s", "i", "il", "t"};
  const std::size_t index = stand_ins.find(stand_in);
  return index == std::string_view::npos ? "" : letters[index];
}

bool is_word_byte(char byte) {
  return is_ascii_letter(byte) || is_ascii_digit(byte) || (byte != ' ' && !letters_for(byte).empty());
}

// Stand-ins that more often separate words: "stop!now", "a|b", "this+that".
bool is_separator(char byte) { return byte == '!' || byte == '|' || byte == '+'; }

struct Choice {
  std::string letters;
  std::size_t cost = 0;
  std::size_t cost_if_unfamiliar = 0;  // when the vocabulary does not hold the resulting word whole
};

// One character, repeated or not, and what it may mean.
struct Run {
  ByteSpan span;
  std::vector<Choice> choices;
};

struct Reading {
  std::vector<std::string_view> parts;  // one per run
  std::size_t size = 0;
  std::size_t tokens = 0;
};

bool is_stretched(std::string_view word) {
  for (std::size_t index = 2; index < word.size(); ++index) {
    const char letter = to_ascii_lower(word[index]);
    // Several x's mask letters, as stars do.
    if (letter == to_ascii_lower(word[index - 1]) && letter == to_ascii_lower(word[index - 2]) &&
        letter != 'x')
      return true;
  }
  return false;
}

// One letter or two. A familiar word keeps two on a tie ("good", not "god"); others follow English spelling.
void add_lengths(std::vector<Choice>& choices, char letter, std::string_view word, ByteSpan span) {
  const char before = span.start > 0 ? to_ascii_lower(word[span.start - 1]) : ' ';
  const char lower = to_ascii_lower(letter);
  const bool last = span.end == word.size();
  const bool closes_vowel = is_vowel(before) && !is_vowel(letter);
  const bool between_vowels = closes_vowel && !last && is_vowel(word[span.end]);
  const bool usually_double =
      closes_vowel && (lower == 'l' || lower == 'f' || (lower == 's' && before != 'e'));
  const std::size_t cost = between_vowels ? token_cost + 5 : 1;
  const bool typed_double = span.end - span.start == 2;
  choices.push_back({{letter}, cost, typed_double ? token_cost + 5 : cost});
  choices.push_back({{letter, letter}, 0, usually_double ? 0U : 2U});
}

std::vector<Choice> choices_for(std::string_view word, ByteSpan span, bool may_shrink) {
  const std::string_view run = span.in(word);
  const bool capitals = std::ranges::none_of(word, is_ascii_lower);
  // Three capitals mean themselves in "WWIII" and "AmeriKKKa".
  if (run == "III" && (span.start == 0 || span.end == word.size())) return {{std::string(run)}};
  if (run.size() == 3 && !capitals && std::ranges::all_of(run, is_ascii_upper)) return {{std::string(run)}};
  std::vector<Choice> choices;
  for (char letter : is_ascii_letter(run[0]) ? run.substr(0, 1) : letters_for(run[0])) {
    // An "@" is an "a" first, and some stand-ins are believed only in a familiar word.
    const bool other_vowel = run[0] == '@' && letter != 'a';
    const bool far_fetched = other_vowel || run == "6" || run == "9" || run.find_first_of("8|+") == 0;
    if (capitals && is_ascii_lower(letter)) letter = static_cast<char>(letter - 'a' + 'A');
    if (run.size() > 1 && may_shrink) {
      add_lengths(choices, letter, word, span);
    } else {
      choices.push_back({std::string(run.size(), letter), other_vowel && word.size() <= 3 ? rejected : 0,
                         far_fetched ? rejected : 0});
    }
  }
  return choices;
}

// Nothing for a word that is too long, or that holds a digit which is no letter.
std::vector<Run> read_runs(std::string_view word) {
  const bool may_shrink = is_stretched(word);
  std::vector<Run> runs;
  for (std::size_t start = 0, end = 0; start < word.size(); start = end) {
    while (end < word.size() && to_ascii_lower(word[end]) == to_ascii_lower(word[start])) ++end;
    runs.push_back({byte_span(start, end), choices_for(word, byte_span(start, end), may_shrink)});
    if (runs.size() > max_runs || runs.back().choices.empty()) return {};
  }
  return runs;
}

// The reading with the fewest tokens. Past max_readings, the last runs take their first choice.
std::optional<Reading> best_reading(std::span<const Run> runs, const Tokenizer& tokenizer) {
  std::size_t count = 1;
  for (const Run& run : runs) count = std::min(count * run.choices.size(), max_readings);
  std::optional<Reading> best;
  std::size_t best_cost = rejected;
  for (std::size_t number = 0; number < count; ++number) {
    Reading reading;
    Choice whole;
    std::size_t digits = number;
    for (const Run& run : runs) {
      const Choice& choice = run.choices[digits % run.choices.size()];
      digits /= run.choices.size();
      reading.parts.emplace_back(choice.letters);
      whole.letters += choice.letters;
      whole.cost += choice.cost;
      whole.cost_if_unfamiliar += choice.cost_if_unfamiliar;
    }
    reading.size = whole.letters.size();
    reading.tokens = spell(whole.letters, tokenizer).size();
    const std::size_t cost =
        (reading.tokens * token_cost) + (reading.tokens == 1 ? whole.cost : whole.cost_if_unfamiliar);
    if (cost < best_cost) {
      best_cost = cost;
      best = reading;
    }
  }
  return best;
}

// A word from its first letter to its last.
std::string_view core_of(std::string_view word) {
  while (!word.empty() && !is_ascii_letter(word.front())) word.remove_prefix(1);
  while (!word.empty() && !is_ascii_letter(word.back())) word.remove_suffix(1);
  return word;
}

// Numbers with units, versions and hashes: "50s", "x86", "1000th", "e3b0c44".
bool is_code(std::string_view word) {
  const auto letters = static_cast<std::size_t>(std::ranges::count_if(word, is_ascii_letter));
  const auto digits = static_cast<std::size_t>(std::ranges::count_if(word, is_ascii_digit));
  if (digits == 0) return letters == 0;
  const auto is_hexadecimal = [](char byte) { return to_ascii_lower(byte) <= 'f'; };
  if (word.size() > 4 && std::ranges::all_of(word, is_hexadecimal)) return true;
  if (word.starts_with("0x")) return true;
  const std::string_view core = core_of(word);
  if (!std::ranges::all_of(core, is_ascii_letter)) return digits > letters + 1;
  // At an edge, one digit is a letter in a word of some length, and so is "55" for "ss".
  if (digits == 2 && word.ends_with("55") && is_ascii_lower(word[0])) return false;
  const bool both_edges = is_ascii_digit(word.front()) && is_ascii_digit(word.back());
  return letters < 3 || digits > (both_edges ? 2U : 1U);
}

// Signs of a name from a program: "IPv6Address", "W3C", "v1alpha1", "md5sum". Only a familiar reading beats
// them.
bool looks_like_identifier(std::string_view word) {
  const bool has_lower = std::ranges::any_of(word, is_ascii_lower);
  if (!has_lower && word.size() == 3 && is_ascii_digit(word[1])) return true;
  for (std::size_t index = 1; index < word.size(); ++index) {
    const char before = word[index - 1];
    const char after = index + 1 < word.size() ? word[index + 1] : ' ';
    if (has_lower && is_ascii_upper(word[index]) && (is_ascii_lower(before) || is_ascii_digit(before)))
      return true;
    if (word[index] == '5' && is_ascii_letter(before) && !is_vowel(before) && after == 's') return true;
    const bool for_vowel = word[index] == '1' || word[index] == '3' || word[index] == '4';
    if (for_vowel && (is_vowel(before) || after == 'a') && to_ascii_lower(before) != 'y') return true;
  }
  return false;
}

bool is_better(const Reading& reading, std::string_view word, const Tokenizer& tokenizer) {
  if (reading.tokens > 1 && looks_like_identifier(word)) return false;
  if (std::ranges::all_of(word, is_ascii_letter)) {
    const std::size_t as_typed = spell(word, tokenizer).size();
    return as_typed > 1 ? reading.tokens <= as_typed
                        : word.size() > max_runs;  // "viii" is a word; a huge unknown is not
  }
  if (reading.size < 3 || reading.tokens * 2 > reading.size + 1) return false;
  // To beat is the word taken at face value, where "$5", "@name" and "stop!now" cost only their words.
  const std::string_view core = core_of(word);
  const bool edges_only = std::ranges::all_of(core, is_ascii_letter);
  const bool one_edge_mark = edges_only && word.size() == core.size() + 1;
  if (edges_only && reading.tokens > 2) return false;
  std::string literal(one_edge_mark ? core : word);
  std::ranges::replace_if(literal, is_separator, ' ');
  const std::size_t tokens = spell(literal, tokenizer).size();
  if (reading.tokens != tokens || !one_edge_mark) return reading.tokens < tokens;
  // "$hit" is as cheap as "hit". But "@" and "!" start names and commands, and "US$" is a currency.
  if (word[0] == '@' || word[0] == '!') return tokens == 1 && std::ranges::none_of(core, is_vowel);
  return (tokens == 1 || word.back() == '$') && reading.size > 3;
}

bool respell(std::string_view text, ByteSpan span, const Tokenizer& tokenizer, Rewriter& rewriter) {
  const std::string_view word = span.in(text);
  if (is_code(word)) return false;
  const std::vector<Run> runs = read_runs(word);
  if (runs.size() < 2) return false;  // "www", "III"
  const std::optional<Reading> reading = best_reading(runs, tokenizer);
  if (!reading || !is_better(*reading, word, tokenizer)) return false;
  for (std::size_t index = 0; index < runs.size(); ++index) {
    const ByteSpan run = runs[index].span;
    if (reading->parts[index] == run.in(word)) continue;
    rewriter.replace({span.start + run.start, span.start + run.end}, reading->parts[index]);
  }
  return true;
}

// Whether `span` is only a part of a word in another alphabet.
bool touches_letter(std::string_view text, ByteSpan span) {
  const auto continues = [](char32_t character) { return is_letter(character) && !is_unspaced(character); };
  std::size_t before = span.start;
  return (before > 0 && continues(previous_character(text, before))) ||
         (span.end < text.size() && continues(character_at(text, span.end)));
}

}  // namespace

void respell_words(MappedText& mapped, const Tokenizer& tokenizer) {
  const std::string_view text = mapped.text;
  Rewriter rewriter(mapped);
  Addresses addresses(text);
  const auto is_unusual = [&](ByteSpan span) {
    return is_stretched(span.in(text)) || !std::ranges::all_of(span.in(text), is_ascii_letter);
  };
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    for (end = start; end < text.size() && is_word_byte(text[end]);) ++end;
    ByteSpan word = byte_span(start, end);
    while (word.end > word.start && is_separator(text[word.end - 1])) --word.end;
    if (!is_unusual(word) || touches_letter(text, word) || addresses.cover(start)) continue;
    if (respell(text, word, tokenizer, rewriter) || is_ascii_letter(text[start]) ||
        is_ascii_digit(text[start]))
      continue;
    // A symbol in front that is no letter may still come before a disguise: "@st00ge".
    ++word.start;
    if (is_unusual(word)) respell(text, word, tokenizer, rewriter);
  }
  rewriter.finish();
}

}  // namespace barb::disguises
