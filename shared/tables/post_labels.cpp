#include "shared/tables/post_labels.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <format>
#include <string>

#include "shared/error.hpp"
#include "shared/tables/header.hpp"
#include "shared/tables/line_reader.hpp"

namespace barb {
namespace {

constexpr auto toxic_words = std::to_array<std::string_view>(
    {"true",      "yes",    "y",         "toxic",          "hate",   "hateful", "hatespeech",
     "offensive", "off",    "abusive",   "sexist",         "racist", "slur",    "harassment",
     "obscene",   "insult", "profanity", "identityattack", "threat", "severe",  "sexual"});
constexpr auto clean_words =
    std::to_array<std::string_view>({"false", "no", "n", "clean", "normal", "neutral", "neither", "ok", "not",
                                     "none", "harmless", "safe", "benign", "fine"});

bool is_toxic_word(std::string_view word) { return std::ranges::count(toxic_words, word) > 0; }

}  // namespace

bool is_clean_word(std::string_view label) {
  const std::string word = column_key(label);
  const bool negated = (word.starts_with("not") || word.starts_with("non")) && is_toxic_word(word.substr(3));
  return negated || std::ranges::count(clean_words, word) > 0;
}

float parse_post_label(std::string_view cell) {
  std::string number(trim(cell));
  std::ranges::replace(number, ',', '.');  // below 1, a comma can only be a decimal one
  float share = -1;
  const char* end = number.data() + number.size();
  if (std::from_chars(number.data(), end, share).ptr == end && share >= 0 && share <= 1) return share;

  if (is_toxic_word(column_key(cell))) return 1;
  if (is_clean_word(cell)) return 0;
  throw Error(std::format(
      "the label \"{:.40}\" is neither a number from 0 to 1 nor a word such as toxic or clean", cell));
}

}  // namespace barb
