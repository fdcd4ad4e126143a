#include "shared/tokenizer/tokenizer.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <string>

#include "tests/shared/tokenizer/samples.hpp"

using namespace barb;
using namespace barb::testing;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;
using nlohmann::json;

namespace {

// Each token as the text that it covers and its id: "clown:4 s:5".
std::string tokens(const json& definition, std::string_view text) {
  std::string shown;
  for (const Token token : Tokenizer(definition.dump()).encode(text)) {
    shown += (shown.empty() ? "" : " ") + std::string(token.span.in(text)) + ":" + std::to_string(token.id);
  }
  return shown;
}

json with(json definition, const char* pointer, const json& value) {
  definition[json::json_pointer(pointer)] = value;
  return definition;
}

void check_refused(const std::string& definition, const char* cause) {
  CHECK_THROWS_WITH(Tokenizer(definition), StartsWith("tokenizer.json: ") && ContainsSubstring(cause));
}

}  // namespace

TEST_CASE("WordPiece takes the longest token at each step") {
  const json sample = word_piece_sample();
  CHECK(tokens(sample, "You clownish,clowns") == "You:3 clown:4 ish:6 ,:10 clown:4 s:5");
  CHECK(tokens(sample, "clownx you") == "clownx:0 you:3");
  CHECK(tokens(sample, std::string(21, 'a')) == std::string(21, 'a') + ":0");
  CHECK(tokens(sample, " \n").empty());
}

TEST_CASE("offsets slice the source although normalising changes lengths") {
  const json sample = word_piece_sample();
  CHECK(tokens(sample, "Café İstanbul,\u00A0cl\u200Bown好a") ==
        "Café:8 İstanbul:9 ,:10 cl\u200Bown:4 好:14 a:15");
  CHECK(tokens(with(sample, "/normalizer/lowercase", false), "You café you") == "You:0 café:0 you:3");
}

TEST_CASE("special tokens frame a window and cannot be typed") {
  const Tokenizer tokenizer(word_piece_sample().dump());
  CHECK(tokenizer.opening_id() == 1);
  CHECK(tokenizer.closing_id() == 2);
  CHECK(tokenizer.vocabulary_size() == 17);
  CHECK(tokens(word_piece_sample(), "[SEP]") == "[:11 SEP:13 ]:12");
  CHECK(tokens(bpe_sample(), "<s>") == "<:60 s:115 >:62");
  CHECK(tokens(unigram_sample(), "a</s>") == "a:5 </:0 s:9 >:0");
}

TEST_CASE("BPE merges by rank, even where the vocabulary holds the whole word") {
  CHECK(tokens(bpe_sample(), "abc.abc.ab.ab") == "a:97 bc:258 .:46 a:97 bc:258 .:46 ab:259 .:46 ab:259");
  CHECK(tokens(bpe_sample(), "aaa's") == "aa:262 a:97 's:263");
  CHECK(tokens(with(bpe_sample(), "/model/merges", json::parse(R"([["a", "b"], ["ab", "c"]])")), "abc") ==
        "abc:260");
}

TEST_CASE("byte-level tokens cover whole characters and no spaces") {
  CHECK(tokens(bpe_sample(), "é  a") == "é:195 é:169 :32 a:261");
  CHECK(tokens(with(bpe_sample(), "/post_processor/trim_offsets", false), "b a") == "b:98  a:261");
}

TEST_CASE("Unigram takes the best score, not the longest token") {
  CHECK(tokens(unigram_sample(), "abc  ab") == "a:5 bc:6 ab:4");
  CHECK(tokens(unigram_sample(), "a好好c") == "a:5 好好:0 c:7");
}

TEST_CASE("SentencePiece's normalizers keep offsets") {
  CHECK(tokens(unigram_sample(), "ÁＢß``") == "ÁＢ:4 ß:9 ß:9 `:8");
  json sample = with(unigram_sample(), "/pre_tokenizer", {{"type", "Metaspace"}, {"replacement", "▁"}});
  CHECK(tokens(sample, "a  a") == "a:5  :3  a:5");
  sample["normalizer"] = json::parse(R"({"type": "Replace", "pattern": {"Regex": " {2,}"}, "content": " "})");
  CHECK(tokens(sample, "a   a") == "a:5  a:5");
}

TEST_CASE("what is not supported is refused by name") {
  const json sample = word_piece_sample();
  check_refused(with(sample, "/normalizer/type", "Nmt").dump(), R"(normalizer "Nmt" is not supported)");
  check_refused(with(sample, "/normalizer/type", "NFKD").dump(), "without StripAccents");
  check_refused(with(sample, "/pre_tokenizer/type", "Digits").dump(), R"(pre_tokenizer "Digits")");
  check_refused(with(sample, "/post_processor/type", "ByteLevel").dump(), R"(post_processor "ByteLevel")");
  check_refused(with(sample, "/model/type", "WordLevel").dump(), R"(model "WordLevel")");
  check_refused(with(sample, "/model/type", "BPE").dump(), R"(with BPE, pre_tokenizer "BertPreTokenizer")");
  check_refused(with(sample, "/added_tokens/0/special", false).dump(), R"(added token "[SEP]")");
  check_refused(with(bpe_sample(), "/model/dropout", 0.5).dump(), "dropout 0.5");
  check_refused(with(unigram_sample(), "/model/byte_fallback", true).dump(), "byte_fallback true");
  check_refused(with(sample, "/normalizer/type", "\x1B[2J").dump(), R"("\u001b[2J")");
}

TEST_CASE("a damaged or hostile tokenizer.json is refused") {
  const json sample = word_piece_sample();
  check_refused("", "not valid JSON");
  check_refused(sample.dump().substr(0, 200), "not valid JSON");
  check_refused("[]", "model.vocab is missing");
  check_refused(std::string(100'000, '['), "nested too deeply");
  check_refused(with(sample, "/model/vocab/you", -1).dump(), "out of range");
  check_refused(with(sample, "/model/vocab/you", 4'000'000'000).dump(), "out of range");
  check_refused(with(sample, "/model/vocab/you", "three").dump(), "model.vocab is malformed");
  check_refused(with(sample, ("/model/vocab/" + std::string(600, 'a')).c_str(), 1).dump(), "over 512 bytes");
  check_refused(with(sample, "/model/unk_token", "?").dump(), "unk_token is not in the vocabulary");
  check_refused(with(sample, "/post_processor/special_tokens/[CLS]/ids/0", 17u).dump(),
                "not in the vocabulary");
  check_refused(with(sample, "/normalizer/lowercase", "yes").dump(), "normalizer lacks a setting");
  check_refused(with(bpe_sample(), "/model/merges/0", "x y").dump(), "a merge names a token");
  check_refused(with(unigram_sample(), "/normalizer/normalizers/0/content", "longer").dump(),
                "longer replacement");
  check_refused(with(unigram_sample(), "/normalizer/normalizers/4/precompiled_charsmap", "////AAAA").dump(),
                "damaged");
}

TEST_CASE("a table that would blow a text up is refused") {
  const json bomb = with(unigram_sample(), "/normalizer/normalizers/4/precompiled_charsmap",
                         charsmap("a", std::string(99, 'b')));
  CHECK_THROWS_WITH(tokens(bomb, "aaaa"), ContainsSubstring("precompiled_charsmap is damaged"));
}
