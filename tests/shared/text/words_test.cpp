#include "shared/text/words.hpp"

#include <catch2/catch_test_macros.hpp>

#include "tests/shared/text/support.hpp"

using namespace barb;

namespace {

void check_splits(decltype(split_words) split, std::initializer_list<const char*> cases) {
  for (const char* expected : cases) {
    const std::string text = testing::unbracket(expected).text;
    CHECK(testing::bracketed(text, split(text)) == expected);
  }
}

}  // namespace

TEST_CASE("punctuation separates words, except an inner apostrophe") {
  check_splits(split_words, {"", " ... ", "[half]-[wit]/[clown],[fool]_[2]", "[you're] [l’idiot]",
                             "'[fools]' [errand]", "[stop]![now]!!!", "[C]# [50]% $[5] @[name] #[tag]"});
}

TEST_CASE("a masked word is one word") {
  check_splits(split_words,
               {"[f**k] [sh*t] [f***]!", "[***hole]", "[f!@#ing] [f#$%].", "[terms]* [apply]", "** ****"});
}

TEST_CASE("stars for emphasis are no part of a word") {
  check_splits(split_words, {"*[clown]*", "**[so] [true]**", "**[so] [true].** [f**k]", "*[you] [f**k]*"});
}

TEST_CASE("words respect graphemes and scripts") {
  check_splits(split_words,
               {"[🤣][clown][👩‍👩‍👧][🇫🇷][1\uFE0F\u20E3]", "[cafe\u0301] [Привет] [हिन्दी]",
                "[你][好]，[か][な][abc]", "[cl\u00ADown]\u200B"});
}

TEST_CASE("sentences end at stops and line breaks") {
  check_splits(split_sentences,
               {"", " \n ", " [One.] [two?!]  [Three] ", "[He said \"go.\"] [She went]\r\n[home]",
                "[Dr. J. Smith of the U.S. paid 3.50 at example.com, e.g. today.] [So do I.] [Yes]",
                "[你好。][走开！]"});
}
