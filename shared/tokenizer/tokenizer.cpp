#include "shared/tokenizer/tokenizer.hpp"

#include <string>

#include "shared/text/mapped_text.hpp"
#include "shared/tokenizer/definition.hpp"
#include "shared/tokenizer/models/models.hpp"
#include "shared/tokenizer/normalizers/normalizers.hpp"
#include "shared/tokenizer/pre_tokenizers/pre_tokenizers.hpp"
#include "shared/tokenizer/processors/processors.hpp"

namespace barb {

using namespace tokenizer;

namespace {

// Older files leave the type out.
std::string model_type(const nlohmann::json& model) {
  if (model.contains("type")) return type_of(model);
  if (model.contains("merges")) return "BPE";
  return model.at("vocab").is_array() ? "Unigram" : "WordPiece";
}

Model make_model(const Definition& definition) {
  const std::string type = model_type(definition.settings.at("model"));
  if (type != "WordPiece" && type != "BPE" && type != "Unigram") refuse_unsupported("model", type);
  const std::string pre_tokenizer = type_of(definition.settings.at("pre_tokenizer"));
  if ((type == "BPE") != (pre_tokenizer == "ByteLevel"))
    refuse_unsupported("with " + type + ", pre_tokenizer", pre_tokenizer);
  if (type == "BPE") return make_bpe(definition);
  return type == "Unigram" ? make_unigram(definition) : make_word_piece(definition);
}

// Special tokens are never matched in text, but an ordinary added token would have to be.
void check_added_tokens(const nlohmann::json& added_tokens) {
  for (const nlohmann::json& token : added_tokens) {
    if (!token.at("special").get<bool>()) refuse_unsupported("the added token", token.at("content"));
  }
}

}  // namespace

struct Tokenizer::Stages {
  std::vector<Normalizer> normalizers;
  PreTokenizer pre_tokenizer;
  Model model;
  PostProcessor post_processor;
  std::int32_t vocabulary_size = 0;
};

Tokenizer::Tokenizer(std::string_view json) {
  Definition definition = read_definition(json);
  const auto stages = std::make_shared<Stages>();
  stages->vocabulary_size = definition.vocabulary_size;
  const char* section = nullptr;
  const auto enter = [&](const char* name) -> const nlohmann::json& {
    return definition.settings[section = name];
  };
  try {
    check_added_tokens(enter("added_tokens"));
    stages->normalizers = make_normalizers(enter("normalizer"));
    stages->pre_tokenizer = make_pre_tokenizer(enter("pre_tokenizer"));
    stages->post_processor = read_post_processor(enter("post_processor"), stages->vocabulary_size);
    enter("model");
    stages->model = make_model(definition);
  } catch (const nlohmann::json::exception&) {
    refuse(std::string(section) + " lacks a setting, or has one of the wrong type");
  }
  stages_ = stages;
}

std::vector<Token> Tokenizer::encode(std::string_view text) const {
  MappedText mapped = MappedText::unchanged(text);
  for (const Normalizer& normalize : stages_->normalizers) normalize(mapped);
  const std::vector<ByteSpan> pieces = stages_->pre_tokenizer(mapped);
  std::vector<Token> tokens;
  tokens.reserve(pieces.size() + (pieces.size() / 2) + 4);
  stages_->model(mapped.text, pieces, tokens);
  const PostProcessor& processor = stages_->post_processor;
  for (Token& token : tokens) {
    token.span =
        mapped.to_source(processor.trim_offsets ? processor.trim(token.span, mapped.text) : token.span);
  }
  return tokens;
}

std::int32_t Tokenizer::opening_id() const { return stages_->post_processor.opening_id; }
std::int32_t Tokenizer::closing_id() const { return stages_->post_processor.closing_id; }
std::int32_t Tokenizer::vocabulary_size() const { return stages_->vocabulary_size; }

}  // namespace barb
