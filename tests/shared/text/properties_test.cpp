#include <catch2/catch_test_macros.hpp>
#include <random>
#include <string>
#include <vector>

#include "shared/text/labels.hpp"
#include "tests/shared/text/invariants.hpp"
#include "tests/shared/text/support.hpp"
#include "tests/shared/tokenizer/samples.hpp"

using namespace barb;
using namespace barb::testing;

namespace {

std::string random_text(std::mt19937& random) {
  static const std::vector<std::string> fragments = {
      " ",      " ",      "  ",     "\n",     "\r\n",   {'\0'},   ".",      "'",      "*",      "**",
      "!",      "$",      "@",      "1",      "0",      "``",     "a",      "i",      "o",      "sss",
      "You",    "clown",  "f u ",   "é",      "İ",      "ß",      "ﬁ",      "ｉ",     "１",     "о",
      "\u0301", "\u0336", "\u200B", "\u200D", "\u00AD", "\u0600", "\uFE0F", "\u20E3", "\uFFFD", "🙄",
      "🇫",      "™",      "好",     "。",     "한",     "▁",      "[SEP]"};
  std::string text;
  for (auto count = random() % 16; count > 0; --count) text += fragments[random() % fragments.size()];
  return text;
}

void check_everything(std::string_view text) {
  static const std::vector<Tokenizer> tokenizers = {default_tokenizer(), Tokenizer(bpe_sample().dump()),
                                                    Tokenizer(unigram_sample().dump())};
  for (const Tokenizer& tokenizer : tokenizers) check_tokens(tokenizer, text);
  check_words(text);
  check_undisguise(default_tokenizer(), text);
}

}  // namespace

TEST_CASE("tokens, words and rewritten text keep true offsets in any text") {
  std::mt19937 random(1);
  for (int round = 0; round < 5000; ++round) {
    const std::string text = random_text(random);
    CAPTURE(text);
    REQUIRE_NOTHROW(check_everything(text));
  }
}

TEST_CASE("offset lists survive a round trip, and cleaning twice changes nothing") {
  std::mt19937 random(2);
  for (int round = 0; round < 2000; ++round) {
    const std::string text = random_text(random);
    std::vector<std::uint32_t> offsets;
    for (std::uint32_t offset = 0; offset < count_characters(text); ++offset) {
      if (random() % 2 == 0) offsets.push_back(offset);
    }
    CAPTURE(text, offsets);
    const auto spans = parse_offset_list(nlohmann::json(offsets).dump(), text);
    REQUIRE(to_offset_list(spans, text) == offsets);
    const auto cleaned = clean_labels(spans, text);
    REQUIRE_NOTHROW(check_disjoint(cleaned, text));
    REQUIRE(clean_labels(cleaned, text) == cleaned);
  }
}

TEST_CASE("one fragment repeated for 100,000 bytes is read whole") {
  for (const std::string fragment : {"a", "ab", "\u0301", "a\u200B", "a.", "1a", "*", "!", " ", "🇫", "а"}) {
    std::string text = "x";
    while (text.size() < 100'000) text += fragment;
    CAPTURE(fragment);
    CHECK_NOTHROW(check_everything(text + " clown"));
    CHECK(undisguise(text + " cl0wn", default_tokenizer()).text.ends_with(" clown"));
  }
}
