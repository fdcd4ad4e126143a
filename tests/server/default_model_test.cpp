// Kinds of text that broke other tools. None of these sentences is in the default recipe's data.
#include <catch2/catch_test_macros.hpp>

#include "server/detector/detector.hpp"

using namespace barb;

namespace {

Result detect(const std::string& text, const std::string& options = "{}") {
  static const Detector detector(BARB_SOURCE_DIR "/models/default");
  return detector.detect(text, DetectOptions::parse(options));
}

std::string first_mark(const std::string& text) {
  const Result result = detect(text);
  return result.toxic() ? std::string(result.spans[0].bytes.in(text)) : "";
}

}  // namespace

TEST_CASE("the default model marks a disguised word whole") {
  for (const std::string word : {"id\u200diot", "ｉｄｉｏｔ", "іdіоt", "id10t"})
    CHECK(first_mark("you " + word) == word);
  CHECK(first_mark("f u c k you").starts_with("f u c k"));
  CHECK(first_mark("f**k you").starts_with("f**k"));
  CHECK(first_mark("stuuupid moron") == "stuuupid moron");
}

TEST_CASE("the default model leaves alarming but harmless text alone") {
  for (const char* text : {"Shital and Nishit drove from Scunthorpe to a Kung-Fu class.",
                           "Kill the child process and dump the garbage collector's stats.",
                           "I am a gay Black woman and my neighbour is a Muslim.",
                           "Police said the man was killed in the attack.", "kill him, he's one shot",
                           "Er ist dick, aber die Sonne war hell.", "Le train a du retard.", "lol",
                           "https://example.com/a/b?c=1"}) {
    INFO(text);
    CHECK_FALSE(detect(text).toxic());
  }
}

TEST_CASE("neither clean nor foreign text hides an insult from the default model") {
  std::string clean;
  for (int sentence = 0; sentence < 200; ++sentence)
    clean += "The river runs through the valley past the farms. ";
  CHECK(first_mark(clean + "You are an idiot.") == "idiot");
  const std::string french =
      "Le gouvernement a présenté mardi son projet de budget pour l'année prochaine, qui prévoit une hausse "
      "des "
      "dépenses pour l'éducation et la santé, malgré les critiques de l'opposition.";
  CHECK_FALSE(detect(french).supported);
  CHECK(first_mark("you idiot " + french) == "idiot");
}

TEST_CASE("swearing for joy is only profanity to the default model") {
  CHECK(detect("that was fucking amazing").spans.at(0).label == "profanity");
  CHECK_FALSE(detect("that was fucking amazing", R"({"categories": ["insult", "threat"]})").toxic());
}
