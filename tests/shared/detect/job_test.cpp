#include "shared/detect/job.hpp"

#include <algorithm>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cmath>
#include <nlohmann/json.hpp>
#include <random>

using namespace barb;
using Catch::Matchers::ContainsSubstring;

namespace {

// A stand-in for a model, which scores each piece alike wherever it stands.
struct Piece {
  std::string text;
  float word = 0.01F;
  float post = 0.01F;
  std::size_t category = 0;
};

const std::vector<Piece> pieces = {{"[UNK]"},
                                   {"[CLS]"},
                                   {"[SEP]"},
                                   {"you"},
                                   {"fine"},
                                   {"."},
                                   {","},
                                   {"##ic", 0.7F},
                                   {"idiot", 0.9F, 0.95F},
                                   {"silly", 0.4F, 0.7F},
                                   {"damn", 0.8F, 0.9F, 1},
                                   {"trash", 0.9F, 0.2F},
                                   {"beware", 0.1F, 0.9F, 3},
                                   {"bonjour"}};

float logit(float probability) { return std::log(probability / (1 - probability)); }

Pipeline make_pipeline(std::size_t members = 1) {
  auto tokenizer = nlohmann::json::parse(R"({
    "normalizer": {"type": "BertNormalizer", "lowercase": true, "clean_text": true,
                   "handle_chinese_chars": true, "strip_accents": null},
    "pre_tokenizer": {"type": "BertPreTokenizer"},
    "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
    "model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
              "max_input_chars_per_word": 100}})");
  for (std::size_t id = 0; id < pieces.size(); ++id) tokenizer["model"]["vocab"][pieces[id].text] = id;
  Manifest manifest{
      .labels = {category_names.begin(), category_names.end()},
      .undisguise = true,
      .window = 16,
      .overlap = 4,
      .thresholds = {{{0.8F, 0.5F, 0.7F, 2}, {0.5F, 0.3F, 0.7F, 0.8F}, {0.1F, 0.3F, 0.7F, 0.8F}}},
      .members = std::vector<Member>(members, {.graph = "toy.onnx"})};
  return {manifest, std::vector(members, Tokenizer(tokenizer.dump()))};
}

void answer(Job& job, std::span<const std::int32_t> ids) {
  std::vector<float> tokens(ids.size() * token_columns, -5);
  std::vector<float> post(post_columns, -5);
  for (std::size_t index = 0; index < ids.size(); ++index) {
    const Piece& piece = pieces[ids[index]];
    tokens[index * token_columns] = logit(piece.word);
    tokens[(index * token_columns) + first_category_column + piece.category] = 5;
    post[toxicity_column] = std::max(post[toxicity_column], logit(piece.post));
    if (piece.post > 0.5F) post[first_category_column + piece.category] = 5;
    if (piece.text == "bonjour") post[foreign_column] = 5;
  }
  job.accept(tokens, post);
}

Result detect(const std::string& text, const std::string& options = "{}") {
  static const Pipeline pipeline = make_pipeline();
  const DetectOptions parsed = DetectOptions::parse(options);
  Job job(pipeline, text, parsed);
  while (const auto request = job.next()) {
    REQUIRE(request->ids.size() <= pipeline.manifest.window);
    answer(job, request->ids);
  }
  return job.result();
}

std::string marked(std::string text, const std::string& options = "{}") {
  const auto spans = detect(text, options).spans;
  for (auto span = spans.rbegin(); span != spans.rend(); ++span) {
    text.insert(span->bytes.end, "]").insert(span->bytes.start, "[");
  }
  return text;
}

}  // namespace

TEST_CASE("whole words are marked, and neighbours join across spaces only") {
  CHECK(marked("you Idiotic.") == "you [Idiotic].");
  CHECK(marked("damn  idiot, idiot") == "[damn  idiot], [idiot]");
  CHECK(marked("you ｉｄｉｏｔ") == "you [ｉｄｉｏｔ]");
  CHECK(marked("").empty());
}

TEST_CASE("a word is judged beside the worst word, and only in a toxic post") {
  CHECK(marked("you silly") == "you [silly]");
  CHECK(marked("silly, you idiot") == "silly, you [idiot]");
  CHECK(marked("fine trash") == "fine trash");
  CHECK(marked("fine trash", R"({"sensitivity": "high"})") == "fine [trash]");
  CHECK(marked("you silly", R"({"sensitivity": "low"})") == "you silly");
}

TEST_CASE("a toxic post with no word to blame gets its sentence marked") {
  CHECK(marked("Fine. You beware you. Fine.") == "Fine. [You beware you.] Fine.");
  CHECK(detect("you beware").spans.at(0).label == "threat");
}

TEST_CASE("the user's categories and words apply") {
  CHECK(marked("damn idiot", R"({"categories": ["insult"]})") == "damn [idiot]");
  CHECK(marked("damn fine", R"({"categories": ["insult"]})") == "damn fine");
  CHECK(marked("you IDIOT", R"({"allowedWords": ["Idiot"]})") == "you IDIOT");
  CHECK(marked("you Fine", R"({"markedWords": ["fine"]})") == "you [Fine]");
  CHECK_THROWS_WITH(DetectOptions::parse(R"({"categories": ["rude"]})"), ContainsSubstring("rude"));
  CHECK_THROWS_WITH(DetectOptions::parse(R"({"colour": 1})"), ContainsSubstring("colour"));
}

TEST_CASE("foreign text is unsupported, but its insults still show") {
  CHECK(detect("you idiot").supported);
  CHECK_FALSE(detect("bonjour you idiot").supported);
  CHECK(marked("bonjour you idiot") == "bonjour you [idiot]");
}

TEST_CASE("every insult of a long text is marked exactly once, wherever the windows fall") {
  std::mt19937 random(1);
  const std::vector<std::string> words = {"fine, ", "you ", "idiotic, ", "idioticicicic. ", "unknown "};
  for (int round = 0; round < 200; ++round) {
    std::string text;
    std::string expected;
    for (auto left = random() % 80; left > 0; --left) {
      const std::string& word = words[random() % words.size()];
      text += word;
      expected += word.starts_with("idiot") ? "[" + std::string(word).insert(word.size() - 2, "]") : word;
    }
    CHECK(marked(text) == expected);
  }
}

TEST_CASE("a word longer than a window is read whole") {
  std::string word = "idiot";
  for (int piece = 0; piece < 40; ++piece) word += "ic";
  CHECK(marked("you " + word + " you") == "you [" + word + "] you");
}

TEST_CASE("offsets come in the caller's unit") {
  const std::string text = "🤣idiot";
  const Result result = detect(text);
  CHECK(to_json(result, text, OffsetUnit::utf16)["spans"][0]["start"] == 2);
  CHECK(to_json(result, text, OffsetUnit::codepoints)["spans"][0]["end"] == 6);
  CHECK(to_json(result, text, OffsetUnit::bytes)["spans"][0]["end"] == 9);
}

TEST_CASE("an ensemble averages its members, one of which may exit early") {
  const Pipeline pipeline = make_pipeline(2);
  const DetectOptions options{.sensitivity = Sensitivity::high};
  Job job(pipeline, "idiot", options);
  answer(job, job.next()->ids);
  REQUIRE(job.next()->member == 1);
  job.accept({}, std::vector<float>(post_columns, -30));
  CHECK_FALSE(job.next());
  CHECK(job.result().spans.at(0).score == Catch::Approx(0.45));
}

TEST_CASE("bad text and bad outputs are errors, never a clean result") {
  CHECK_THROWS_WITH(detect(std::string(max_text_bytes + 1, 'a')), ContainsSubstring("1 MiB"));
  CHECK_THROWS_WITH(detect("caf\xe9"), ContainsSubstring("UTF-8"));
  const Pipeline pipeline = make_pipeline();
  const DetectOptions options;
  Job job(pipeline, "idiot", options);
  CHECK_THROWS_WITH(job.result(), ContainsSubstring("still has windows"));
  CHECK_THROWS_WITH(job.accept({}, std::vector<float>(3)), ContainsSubstring("toy.onnx: post_logits has 3"));
  CHECK_THROWS_WITH(job.accept({}, std::vector<float>(post_columns, NAN)), ContainsSubstring("NaN"));
}
