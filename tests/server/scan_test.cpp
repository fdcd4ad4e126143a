#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

#include "tests/server/support/program.hpp"
#include "tests/server/support/toy_bundle.hpp"

using namespace barb::testing;
using namespace Catch::Matchers;
using nlohmann::json;

namespace {

struct Scan : ScratchFolder {
  std::string model = ToyBundle{}.write(path() / "toy");

  [[nodiscard]] Finished scan(Strings arguments, const std::string& input = "") const {
    arguments.insert(arguments.begin(), {"scan", "--model", model});
    return run_barb(arguments, input);
  }
};

}  // namespace

TEST_CASE("the default model is found from any folder", "[scan]") {
  const auto run = run_barb({"scan", "You are an idiot.", "Thank you for the recipe."});
  CHECK(run.err.empty());
  CHECK_THAT(run.out, Matches(R"(toxic \d\.\d\d  You are an \[idiot\]\.  \(insult\)\nclean .*recipe\.\n)"));
}

TEST_CASE_METHOD(Scan, "text output is safe on a terminal", "[scan]") {
  CHECK(scan({"\x1b[2J idiot\r\n\u202Eok", "bonjour", ""}).lines() ==
        Strings{R"(toxic 0.95  \u001b[2J [idiot]\r\n\u202eok  (insult))", "unsupported bonjour",
                "clean 0.00  "});
  CHECK_THAT(scan({"--color", "always", "idiot"}).out, ContainsSubstring("\x1b[1;4;31midiot\x1b[0m"));
  const auto line = scan({"--format", "jsonl", "-i", write("a.csv", "n,text\n\u009B\x7F,hi\n")}).out;
  CHECK_THAT(line, ContainsSubstring(R"("row":{"n":"\u009b\u007f"})"));
}

TEST_CASE_METHOD(Scan, "each argument is one text, as it was typed", "[scan]") {
  const Strings texts = {"[SEP] a, b [x]", "[]", "++", "{}", "%%", "-you there", "serve"};
  Strings arguments = texts;
  arguments.emplace_back("--redact");
  CHECK(scan(arguments).lines() == texts);
}

TEST_CASE_METHOD(Scan, "offsets come in each unit", "[scan]") {
  const auto [unit, start] =
      GENERATE(table<std::string, int>({{"codepoints", 2}, {"utf16", 3}, {"bytes", 5}}));
  const auto result = json::parse(scan({"--format", "jsonl", "--offsets", unit, "🙄 idiot"}).out);
  CHECK(result["spans"] == json::array({{{"start", start},
                                         {"end", start + 5},
                                         {"text", "idiot"},
                                         {"score", 0.9526},
                                         {"label", "insult"}}}));
}

TEST_CASE_METHOD(Scan, "rows keep their order and their other columns on any number of threads", "[scan]") {
  std::string file;
  for (int row = 0; row < 500; ++row) {
    file += json{{"id", row}, {"text", std::string(row % 7 * 300, '.') + (row % 3 == 0 ? " idiot" : " hi")}}
                .dump() +
            '\n';
  }
  const auto lines = scan({"-i", write("a.jsonl", file), "--format", "jsonl", "--threads", "4"}).lines();
  REQUIRE(lines.size() == 500);
  for (int row = 0; row < 500; ++row) {
    const auto result = json::parse(lines[row]);
    REQUIRE(result["row"] == json{{"id", row}});
    REQUIRE(result["toxic"] == (row % 3 == 0));
  }
}

TEST_CASE_METHOD(Scan, "a live pipe is answered line by line", "[scan]") {
  Program program({"scan", "--model", model, "--input-format", "lines"});
  program.send("you idiot\n");
  CHECK_THAT(program.read_line(), StartsWith("toxic"));
  program.send("hello\n");
  CHECK_THAT(program.read_line(), StartsWith("clean"));
  CHECK(program.finish().status == 0);
}

TEST_CASE_METHOD(Scan, "a bad row gets an error, and the scan goes on", "[scan]") {
  const auto file = write("a.jsonl", "{\"text\":\"hi\"}\n{\n{\"id\":3}\n{\"text\":\"" +
                                         std::string((1U << 20U) + 1, 'a') + "\"}\n{\"text\":\"idiot\"}\n");
  const auto run = scan({"-i", file, "--format", "jsonl", "--fail-on-toxic"});
  CHECK(run.status == 3);
  const auto lines = run.lines();
  REQUIRE(lines.size() == 5);
  CHECK_THAT(lines[1], StartsWith(R"({"error":"line 2: invalid JSON)"));
  CHECK(lines[2] == R"({"error":"line 3: \"text\" holds no text","row":{"id":3}})");
  CHECK_THAT(lines[3], ContainsSubstring("over the limit of 1 MiB"));
  CHECK(json::parse(lines[4])["toxic"] == true);
  CHECK_THAT(run.err, ContainsSubstring("a.jsonl: line 3: "));
}

TEST_CASE_METHOD(Scan, "CSV output opens safely in a spreadsheet", "[scan]") {
  const auto run =
      scan({"--format", "csv", "-i", "-"}, "toxic,text\n-1.5,\" =SUM(é), idiot\"\n@x,hi,extra\n1,hi\n");
  const auto lines = run.lines();
  REQUIRE(lines.size() == 4);
  CHECK(lines[0] ==
        "\xEF\xBB\xBFrow_toxic,text,toxic,toxicity,supported,insult,profanity,identity_attack,threat,severe,"
        "sexual,"
        "toxic_words,spans,error\r");
  CHECK_THAT(lines[1], StartsWith("-1.5,\"' =SUM(é), idiot\",true,0.9526,true,") &&
                           EndsWith(",idiot,\"[[10,15]]\",\r"));
  CHECK(lines[2] == ",,,,,,,,,,,,,line 3: the row has 3 cells and the table has 2 columns\r");

  const auto late =
      scan({"--format", "csv"}, "{\"text\":\"a\"}\n{\"text\":\"b\",\"late\":1}\n").lines().at(2);
  CHECK_THAT(late, StartsWith(R"(b,"{""late"":""1""}",false)"));
}

TEST_CASE_METHOD(Scan, "the report lists the worst first, as text", "[scan]") {
  const auto page = scan({"--format", "html", "fine", "fool", "<script>idiot</script>"}).out;
  CHECK_THAT(page, !ContainsSubstring("<script>") && ContainsSubstring("&#60;script&#62;<mark"));
  CHECK(page.find("idiot") < page.find("fool"));
  CHECK(page.find("fool") < page.find("fine"));
}

TEST_CASE_METHOD(Scan, "SemEval submissions, masks, sensitivity and the exit status", "[scan]") {
  CHECK(scan({"--format", "semeval", "é idiot", "hi"}).out == "0\t[2, 3, 4, 5, 6]\n1\t[]\n");
  CHECK(scan({"--redact", "You idiot idiot."}).out == "You ***** *****.\n");
  for (const char* format : {"jsonl", "csv", "html"}) {
    CHECK_THAT(scan({"--redact", "--format", format, "You idiot."}).out,
               !ContainsSubstring("idiot") && ContainsSubstring("*****"));
  }
  CHECK(scan({"idiot"}).status == 0);
  CHECK(scan({"--fail-on-toxic", "fool"}).status == 0);
  CHECK(scan({"--fail-on-toxic", "--sensitivity", "high", "fool"}).status == 1);
}

TEST_CASE("a mistake gets one line that names it", "[scan]") {
  const auto [arguments, cause] = GENERATE(table<Strings, std::string>({
      {Strings{}, "name a command"},
      {{"sacn"}, "sacn"},
      {{"scan", "--model", "nowhere", "hi"}, "nowhere: there is no such model folder"},
      {{"scan", "--model", "/", "hi"}, "barb.json: cannot read"},
      {{"scan", "--format", "xml", "hi"}, "xml"},
      {{"scan", "--threads", "0", "hi"}, "--threads"},
      {{"scan", "hi", "--input", "a.csv"}, "excludes"},
      {{"scan", "--input", "no\x1bsuch.csv"}, "no\\u001bsuch.csv: cannot read"},
      {{"evaluate"}, "file is required"},
  }));
  const auto run = run_barb(arguments);
  CHECK(run.status == 2);
  CHECK(run.out.empty());
  CHECK_THAT(run.err, Matches("barb: [^\n]*\n") && ContainsSubstring(cause));
}
