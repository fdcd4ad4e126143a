#include "tests/trainer/workshop.hpp"

#include <format>

#include "shared/files/files.hpp"
#include "trainer/data/random.hpp"
#include "trainer/export/command.hpp"
#include "trainer/model/tensors.hpp"
#include "trainer/train.hpp"

namespace barb::testing {
namespace {

const std::vector<std::string> harmless = {"you", "are", "a",    "friend", "the",
                                           "day", "is",  "nice", "we",     "walk"};

std::string tokenizer() {
  auto document = nlohmann::json::parse(R"({
    "added_tokens": [{"id": 0, "content": "[UNK]", "special": true}, {"id": 1, "content": "[CLS]", "special": true},
                     {"id": 2, "content": "[SEP]", "special": true}],
    "normalizer": {"type": "BertNormalizer", "lowercase": true, "clean_text": true,
                   "handle_chinese_chars": true, "strip_accents": null},
    "pre_tokenizer": {"type": "BertPreTokenizer"},
    "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
    "model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
              "max_input_chars_per_word": 100,
              "vocab": {"[UNK]": 0, "[CLS]": 1, "[SEP]": 2, "unseen": 3, "idiot": 4}}})");
  auto& vocabulary = document["model"]["vocab"];
  for (const std::string& word : harmless) vocabulary.emplace(word, vocabulary.size());
  return document.dump();
}

Tensors random_bert() {
  constexpr std::int64_t width = 32;
  at::manual_seed(0);
  Tensors tensors = {{"bert.embeddings.word_embeddings.weight", at::randn({15, width})},
                     {"bert.embeddings.position_embeddings.weight", at::randn({64, width}) * 0.1},
                     {"bert.embeddings.token_type_embeddings.weight", at::randn({2, width}) * 0.1}};
  const auto add = [&](const std::string& name, const at::Tensor& weight) {
    tensors[name + ".weight"] = weight;
    tensors[name + ".bias"] = at::randn({weight.size(0)}) * 0.05;
  };
  add("bert.embeddings.LayerNorm", at::ones({width}));
  for (const std::string layer : {"bert.encoder.layer.0.", "bert.encoder.layer.1."}) {
    for (const char* name : {"self.query", "self.key", "self.value", "output.dense"}) {
      add(layer + "attention." + name, at::randn({width, width}) * 0.1);
    }
    add(layer + "attention.output.LayerNorm", at::ones({width}));
    add(layer + "intermediate.dense", at::randn({2 * width, width}) * 0.1);
    add(layer + "output.dense", at::randn({width, 2 * width}) * 0.1);
    add(layer + "output.LayerNorm", at::ones({width}));
  }
  return tensors;
}

std::string posts() {
  Random random(0);
  std::string rows = "text,spans,label\n";
  for (int row = 0; row < 600; ++row) {
    const std::size_t length = random.between(2, 12);
    const std::size_t insult = row % 2 == 0 ? random.below(length) : length;
    std::string text;
    std::vector<std::size_t> offsets;
    for (std::size_t word = 0; word < length; ++word) {
      for (std::size_t letter = 0; word == insult && letter < 5; ++letter)
        offsets.push_back(text.size() + letter);
      text += (word == insult ? "idiot" : random.pick(harmless)) + " ";
    }
    rows += std::format("{},\"{}\",{}\n", text, nlohmann::json(offsets).dump(), offsets.empty() ? 0 : 1);
  }
  return rows;
}

}  // namespace

Workshop::Workshop() {
  write_file(*this / "bert/config.json",
             R"({"model_type": "bert", "num_hidden_layers": 2, "num_attention_heads": 4})");
  write_file(*this / "bert/tokenizer.json", tokenizer());
  write_file(*this / "bert/model.safetensors", serialise({random_bert()}).bytes);
  write_file(*this / "posts.csv", posts());
  write_file(recipe(), std::format(R"(
    backbone = "{0}/bert"
    depth = 2
    window = 32
    overlap = 8
    joint = true
    early_exit = true
    epochs = 5
    batch_tokens = 128
    learning_rate = 5e-3
    held_out = 0.2
    sources = {{ "{0}/posts.csv" = 1 }})",
                                   path().string()));
}

std::string Workshop::train(const std::string& name, const std::vector<std::string>& overrides) const {
  barb::train(load_recipe(recipe(), overrides), *this / name, Catalog(*this / "data"), "cpu");
  return *this / name;
}

std::string Workshop::bundle(const std::vector<std::filesystem::path>& runs,
                             const std::string& precision) const {
  export_runs(runs, *this / precision, precisions.at(precision));
  return *this / precision;
}

}  // namespace barb::testing
