#include "trainer/data/labelled_file.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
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

TEST_CASE("every form of span says the same thing") {
  const auto [name, contents] = GENERATE(table<std::string, std::string>({
      {"semeval.csv", "spans,text\n\"[5, 6, 7, 8, 9]\",café clown\n[],fine day\n"},
      {"pairs.csv", "Text;Spans\ncafé clown;[(5, 10)]\nfine day;\n"},
      {"pair.tsv", "text\tspans\ncafé clown\t[5, 10]\nfine day\t[]\n"},
      {"columns.csv", "text,start,end\ncafé clown,5,10\nfine day,,\n"},
      {"phrases.csv", "comment,Toxic Words\ncafé clown,\"“Clown”\"\nfine day,\n"},
      {"doccano.jsonl", R"({"text": "café clown", "label": [[5, 10, "TOXIC"]]}
                           {"text": "fine day", "label": []})"},
      {"entities.jsonl", R"({"text": "café clown", "entities": [{"start_offset": 5, "end_offset": 10}]}
                            {"text": "fine day", "entities": []})"},
      {"studio.json", R"([{"data": {"text": "café clown"},
                           "annotations": [{"result": [{"value": {"start": 5, "end": 10, "labels": ["Toxic"]}},
                                                       {"value": {"choices": ["Toxic"]}}]}]},
                          {"data": {"text": "fine day"}, "annotations": [{"result": []}]}])"},
      {"corrections.jsonl", R"({"format_version": 1, "text": "café clown", "spans": [[5, 10]], "toxic": true}
                               {"format_version": 1, "text": "scored for a category alone", "insult": 0.2}
                               {"format_version": 1, "text": "fine day", "spans": [], "toxic": false})"},
  }));
  INFO(name);
  const Examples examples = read(name, contents);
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

TEST_CASE("a phrase marks whole words, wherever they stand") {
  const Example example =
      read("phrases.csv", "text,phrases\nan ass in class; big ass fool,ass; big ass\n").at(0);
  REQUIRE(example.gold().size() == 2);
  CHECK(example.gold()[1].in(example.text) == "big ass");
}

TEST_CASE("a row that cannot be right is named by its line") {
  CHECK_THROWS_WITH(read("a.csv", "text,phrases\nyou fool,fool\nyou clown,fool\n"),
                    ContainsSubstring("line 3: the phrase \"fool\""));
  CHECK_THROWS_WITH(read("a.csv", "text,start,end\nyou fool,4,40\n"),
                    ContainsSubstring("line 2: the span from 4 to 40"));
  CHECK_THROWS_WITH(read("a.csv", "text,phrases,label\nyou fool,fool,0\n"),
                    ContainsSubstring("labelled clean"));
  CHECK_THROWS_WITH(read("a.csv", "text,author\nyou fool,7\n"), ContainsSubstring("has no label"));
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
