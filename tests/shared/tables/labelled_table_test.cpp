#include "shared/tables/labelled_table.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/scratch_folder.hpp"
#include "tests/shared/text/support.hpp"

using namespace barb;
using Catch::Matchers::ContainsSubstring;
using Rows = std::vector<std::string>;

namespace {

// Each row as its text with its spans in brackets, or else its verdict or its error.
Rows read(const std::string& name, const std::string& contents, const LabelColumns& named = {}) {
  const testing::ScratchFolder folder;
  TableReader table(folder.write(name, contents));
  LabelledTable labelled(table, named);
  Rows rows;
  while (const auto row = labelled.next()) {
    if (row->undecided) continue;
    if (!row->error.empty()) {
      rows.push_back(row->error);
    } else if (row->labels.spans) {
      rows.push_back(testing::bracketed(row->text, *row->labels.spans));
    } else {
      rows.emplace_back(*row->labels.toxicity >= 0.5 ? "toxic" : "clean");
    }
  }
  return rows;
}

}  // namespace

TEST_CASE("every form of span says the same thing", "[labels]") {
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
      {"cats.jsonl", R"({"text": "café clown", "cats": ["toxic"], "entities": [[5, 10, "TOXIC"]]}
                        {"text": "fine day", "cats": [], "entities": []})"},
      {"studio.json", R"([{"data": {"text": "café clown"},
                           "annotations": [{"result": [{"value": {"start": 5, "end": 10, "labels": ["Toxic"]}},
                                                       {"value": {"choices": ["Toxic"]}}]}]},
                          {"data": {"text": "fine day"}, "annotations": [{"result": []}]}])"},
      {"pandas.csv", ",text,start,end\n0,café clown,5.0,10.0\n1,fine day,,\n"},
      {"spacy.csv", "text,entities\ncafé clown,\"[(5, 10, 'TOXIC')]\"\nfine day,[]\n"},
      {"dicts.csv", "text,spans\ncafé clown,\"[{'start': 5, 'end': 10}]\"\nfine day,[]\n"},
      {"flat-studio.json", R"([{"annotation_id": 1, "text": "café clown", "label": [{"start": 5, "end": 10}]},
                               {"annotation_id": null, "text": "never opened"},
                               {"annotation_id": 2, "text": "fine day"}])"},
  }));
  INFO(name);
  CHECK(read(name, contents) == Rows{"café [clown]", "fine day"});
}

TEST_CASE("two numbers are a range unless the file lists offsets", "[labels]") {
  CHECK(
      read("a.tsv",
           "text\tspans\nab 🖕\t[[3, 4]]\nab cd\t[3, 4]\nab cd\t[0, 4]\nab cd\t[0, 1, 2]\nab cd\t[0, 4]\n") ==
      Rows{"ab [🖕]", "ab [cd]", "[ab c]d", "[ab ]cd", "[a]b c[d]"});
}

TEST_CASE("a phrase marks whole words, wherever they stand", "[labels]") {
  CHECK(read("a.tsv",
             "text\tphrases\nan ass in class; big ass fool\tass; big ass\nheil 1488\t1488\n"
             "fool and clown\t\"fool\" \"clown\"\nfool and clown\t\n") ==
        Rows{"an [ass] in class; [big ass] fool", "heil [1488]", "[fool] and [clown]", "fool and clown"});
}

TEST_CASE("a post may have a row for each of its spans", "[labels]") {
  const auto file = GENERATE("text,start,end\nfool and clown,9,14\nfool and clown,0,4\nyou fool,4,8\n",
                             "text,phrase\nfool and clown,clown\nfool and clown,fool\nyou fool,fool\n");
  CHECK(read("a.csv", file) == Rows{"[fool] and [clown]", "you [fool]"});
}

TEST_CASE("Label Studio's open and skipped tasks are not taken for clean", "[labels]") {
  CHECK(read("a.json", R"([
      {"annotations": [], "data": {"comment": "open"}},
      {"annotations": [{"result": [], "was_cancelled": true}], "data": {"comment": "skipped"}},
      {"annotations": [{"result": [{"value": {"choices": ["Insult"]}}]}], "data": {"comment": "you clown"}},
      {"annotations": [{"result": [{"value": {"start": 0, "end": 5, "labels": ["Not toxic"]}}]}],
       "data": {"comment": "clown car", "label": "toxic"}}])") == Rows{"toxic", "clown car"});
}

TEST_CASE("the server's suggestions and the extension's corrections can share a file", "[labels]") {
  CHECK(read("a.jsonl", R"({"format_version": 1, "text": "hi", "label": 0.1}
                           {"format_version": 1, "text": "you clown", "toxic": true})") ==
        Rows{"clean", "toxic"});
}

TEST_CASE("a row that says too little is an error, never clean", "[labels]") {
  CHECK_THAT(read("a.csv", "text,start,end\nyou fool,4,\n").at(0),
             ContainsSubstring("must be whole numbers"));
  CHECK_THAT(read("a.csv", "text,start,end\nyou fool,4,40\n").at(0), ContainsSubstring("of 8 characters"));
  CHECK(read("a.csv", "text,phrases,label\nyou fool,,\n") == Rows{"the row has no label"});
  CHECK(read("a.jsonl", R"({"text": "hi", "spans": null}
                           {"text": "you fool"}
                           {"spans": []})") == Rows{"hi", "the row has no label", "\"text\" holds no text"});
}

TEST_CASE("beside a label, a column with a vague name holds no toxic spans", "[labels]") {
  const std::string column = GENERATE("entities", "annotations", "span");
  CHECK(read("a.tsv", "text\tlabel\t" + column +
                          "\nyou fool\t1\t{\"hashtags\": []}\nAlice sings\t0\t[[0, 5, \"PER\"]]\n") ==
        Rows{"toxic", "clean"});
}

TEST_CASE("naming a column sets aside those that only look like labels", "[labels]") {
  const std::string file = "text,verdict,start,end\nyou fool,yes,10:00,10:05\n";
  CHECK(read("a.csv", file, {.label = "verdict"}) == Rows{"toxic"});
  CHECK_THROWS_WITH(read("a.csv", file, {.spans = "marks"}),
                    ContainsSubstring("no column is named \"marks\""));
}
