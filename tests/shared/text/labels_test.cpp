#include "shared/text/labels.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "shared/error.hpp"
#include "shared/metrics/span_f1.hpp"
#include "tests/shared/text/support.hpp"

using namespace barb;
using namespace barb::testing;

namespace {

std::string after(decltype(clean_labels) repair, std::string_view shown) {
  const auto [text, spans] = unbracket(shown);
  return bracketed(text, repair(spans, text));
}

double score(std::string_view predicted, std::string_view gold) {
  return span_f1(unbracket(predicted).spans, unbracket(gold).spans, unbracket(gold).text);
}

}  // namespace

TEST_CASE("spans that overlap or touch merge, in any order") {
  CHECK(bracketed("abcdefg", merge_spans({{5, 6}, {1, 2}, {0, 3}, {3, 4}})) == "[abcd]e[f]g");
}

TEST_CASE("an offset list counts code points, in any order") {
  const std::string text = "🙄 naïve clown";
  const auto spans = parse_offset_list(" [5, 2,3 , 4, 4, 6, 12]\n", text);
  CHECK(bracketed(text, spans) == "🙄 [naïve] clow[n]");
  CHECK(to_offset_list(spans, text) == std::vector<std::uint32_t>{2, 3, 4, 5, 6, 12});
  CHECK(parse_offset_list("[ ]", text).empty());
}

TEST_CASE("a bad offset list is refused") {
  for (const char* list :
       {"", "[", "1, 2", "[1,]", "[,1]", "[-1]", "[1.5]", "[1 2]", "[[1, 2]]", "[99999999999]"}) {
    CHECK_THROWS_AS(parse_offset_list(list, "some text"), Error);
  }
  CHECK_THROWS_WITH(parse_offset_list("[4]", "café"),
                    "span offset 4 is past the end of a text of 4 characters");
}

TEST_CASE("label cleaning makes the paper's three repairs") {
  CHECK(after(clean_labels, "You are an[ idiot ]!") == "You are an [idiot] !");
  CHECK(after(clean_labels, "You a[r]e[ a ]clown[ ]") == "You are a clown ");
  CHECK(after(clean_labels, "Y[ou are na]ïve, sir") == "[You are naïve], sir");
  CHECK(after(clean_labels, "[bl]oc[kh]e[ad]s") == "[blockheads]");
}

TEST_CASE("label cleaning does not spread over a Chinese clause") {
  CHECK(after(clean_labels, "你是个[笨蛋]吗，[滚]开") == "你是个[笨蛋]吗，[滚]开");
}

TEST_CASE("whitespace between spans is filled, and nothing else") {
  CHECK(after(fill_whitespace, "[silly] \n[old][er]\u00A0[fool], [clown]") ==
        "[silly \nolder\u00A0fool], [clown]");
}

TEST_CASE("span F1 is over code points") {
  CHECK(score("a [clown]", "a [clown]") == 1);
  CHECK(score("[éé]ab", "é[éa]b") == 0.5);
  CHECK(score("[a] clown", "a [clown]") == 0);
  CHECK(score("a clown", "a clown") == 1);
  CHECK(score("a [clown]", "a clown") == 0);
  CHECK(score("a clown", "a [clown]") == 0);
}
