#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

#include "tests/server/support/program.hpp"
#include "tests/server/support/toy_bundle.hpp"

using namespace barb::testing;
using namespace Catch::Matchers;
using nlohmann::json;

namespace {

struct Evaluate : ScratchFolder {
  std::string model = ToyBundle{}.write(path() / "toy");

  [[nodiscard]] Finished evaluate(const std::string& input, Strings arguments = {"--format", "json"}) const {
    arguments.insert(arguments.begin(), {"evaluate", "-", "--model", model});
    return run_barb(arguments, input);
  }
};

}  // namespace

TEST_CASE_METHOD(Evaluate, "a span file gets the SemEval score", "[evaluate]") {
  // Right; rightly empty; half of the gold, which scores 2/3; a false mark.
  const std::string file =
      "spans,text\n\"[2, 3, 4, 5, 6]\",é idiot\n[],hi\n\"[0,1,2,3,4,5,6,7,8,9]\",idiot face\n[],idiot\n";
  const auto report = json::parse(evaluate(file).out);
  CHECK(report["posts"] == 4);
  CHECK(report["span_f1"] == 66.666667);
  CHECK_FALSE(report.contains("auc"));
  CHECK_THAT(evaluate(file, {}).out, Matches(R"(4 posts\n  Span F1 +66\.67  \([\d.]+ to [\d.]+\)[^]*)"));
}

TEST_CASE_METHOD(Evaluate, "labelled posts are scored by group, whenever a key first appears", "[evaluate]") {
  const auto report = json::parse(evaluate(R"({"text": "idiot", "label": 0.9}
{"text": "you fool", "label": true, "group": "a"}
{"text": "not an idiot", "label": 0.2, "group": "a", "swapped": "not an other"}
{"text": "hello", "label": "non-toxic", "group": "b", "swapped": "hi"}
)")
                                      .out);
  CHECK(report["recall"] == 0.5);
  CHECK(report["clean_marked"] == 0.5);
  CHECK(report["false_marks_per_10k_words"] == 2500);
  CHECK(report["auc"] == 0.625);
  CHECK(report["swap_flips"] == 0.5);
  CHECK(report["groups"]["a"]["clean_marked"] == 1);
  CHECK(report["groups"]["b"]["posts"] == 1);
  CHECK(report["intervals"]["recall"] == json{0, 1});
}

TEST_CASE_METHOD(Evaluate, "with no column of swaps, groups are swapped in the posts that name one",
                 "[evaluate]") {
  const auto report = json::parse(evaluate("text,label\nMuslims pray,0\nhello,0\ngay idiot,1\n").out);
  CHECK(report["swapped_posts"] == 2);
  CHECK(report["swap_flips"] == 0);
}

TEST_CASE_METHOD(Evaluate, "what scan writes and what tune reads can be scored", "[evaluate]") {
  const auto scanned = run_barb({"scan", "--model", model, "--format", "csv", "é idiot", "hi"}).out;
  for (const std::string& file : {scanned, std::string("text,phrases\né idiot,idiot\nhi,\n")}) {
    const auto report = json::parse(evaluate(file).out);
    CHECK(report["posts"] == 2);
    CHECK(report["span_f1"] == 100);
  }
}

TEST_CASE_METHOD(Evaluate, "a label that makes no sense is named, and left out", "[evaluate]") {
  const auto run = evaluate("Comment;Is Toxic\nidiot;0,75\nhi;2\nhi;\nhi;no\n");
  CHECK(run.status == 3);
  CHECK_THAT(run.err, ContainsSubstring("line 3: the label \"2\"") &&
                          ContainsSubstring("line 4: the row has no label"));
  CHECK(json::parse(run.out)["posts"] == 2);
  CHECK(json::parse(run.out)["bad_rows"] == 2);

  CHECK_THAT(evaluate("text,verdict\nhi,0\n").err,
             ContainsSubstring("name one of \"text\", \"verdict\" with --label-column"));
  CHECK(evaluate("text,verdict\nhi,0\n", {"--label-column", "verdict"}).status == 0);
  CHECK_THAT(evaluate("text,label\n").err, ContainsSubstring("no labelled post"));
}
