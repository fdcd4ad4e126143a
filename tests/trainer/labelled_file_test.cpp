#include "trainer/data/labelled_file.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/scratch_folder.hpp"
#include "trainer/data/corpus.hpp"

using namespace barb;
using Catch::Matchers::ContainsSubstring;

namespace {

Examples read(const std::string& name, const std::string& contents) {
  const testing::ScratchFolder folder;
  return read_labelled_file(folder.write(name, contents));
}

}  // namespace

TEST_CASE("corrections become examples, and one that says nothing of toxicity is passed over") {
  const Examples examples = read(
      "corrections.jsonl", R"({"format_version": 1, "text": "café clown", "spans": [[5, 10]], "toxic": true}
                                   {"format_version": 1, "text": "scored for a category alone", "insult": 0.2}
                                   {"format_version": 1, "text": "fine day", "spans": [], "toxic": false})");
  REQUIRE(examples.size() == 2);
  REQUIRE(examples[0].gold().size() == 1);
  CHECK(examples[0].gold()[0].in(examples[0].text) == "clown");
  CHECK(examples[0].toxic());
  CHECK(examples[1].clean());
}

TEST_CASE("a post's label leaves its words to the teacher") {
  const Examples examples = read("posts.csv", "text,toxic\nyou clown,Yes\nfine day,0\n");
  CHECK(examples.at(0).toxic());
  CHECK_FALSE(examples.at(0).spans);
  CHECK(examples.at(1).clean());
}

TEST_CASE("a row that cannot be right is named by its line") {
  CHECK_THROWS_WITH(read("a.csv", "text,phrases\nyou fool,fool\nyou clown,fool\n"),
                    ContainsSubstring("line 3: the phrase \"fool\""));
  CHECK_THROWS_WITH(read("a.csv", "text,phrases,label\nyou fool,fool,0\n"),
                    ContainsSubstring("labelled clean"));
  CHECK_THROWS_WITH(read("a.csv", "text,author\nyou fool,7\n"), ContainsSubstring("found no labels"));
  CHECK_THROWS_WITH(read("a.csv", "text,label\n,1\n"), ContainsSubstring("line 2: it is labelled toxic"));
  CHECK_THROWS_WITH(read("a.jsonl", R"({"format_version": 2, "text": "hi", "toxic": false})"),
                    ContainsSubstring("newer"));
}

TEST_CASE("holding back takes from both kinds, and a later row corrects an earlier one") {
  Examples examples = {toxic_example("0")};
  for (int index = 0; index < 20; ++index)
    examples.push_back(post_example(std::to_string(index), index >= 10));
  const Corpus corpus = {{"own", hold_out(examples, 0.25, 100)}};
  CHECK(std::ranges::count_if(corpus.at("own"), &Example::toxic) == 10);
  const Examples held = select(corpus, Split::development).at("own");
  CHECK(held.size() == 5);
  CHECK(std::ranges::count_if(held, &Example::toxic) == 2);
}
