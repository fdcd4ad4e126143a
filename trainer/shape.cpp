#include "trainer/shape.hpp"

#include <format>

#include "shared/error.hpp"
#include "shared/metrics/groups.hpp"
#include "shared/tokenizer/tokenizer.hpp"
#include "trainer/data/download.hpp"
#include "trainer/model/backbone.hpp"
#include "trainer/model/tagger.hpp"
#include "trainer/model/vocabulary.hpp"

namespace barb {
namespace {

namespace fs = std::filesystem;

// A backbone brings its own associations with each group. Names that start alike are judged alike.
void blend_groups(Model& model, double share) {
  const Tokenizer tokenizer(model.tokenizer);
  std::map<std::size_t, std::vector<std::int64_t>> rows;  // by form
  for (const auto& forms : group_names()) {
    for (std::size_t form = 0; form < forms.size(); ++form) {
      const auto tokens = tokenizer.encode(" " + forms[form]);
      if (tokens.size() == 1 && (form == 0 || forms[form] != forms[0])) rows[form].push_back(tokens[0].id);
    }
  }
  for (const auto& [form, ids] : rows) blend_words(model, ids, share);
}

}  // namespace

Model shape_model(const Recipe& recipe, const fs::path& start) {
  const fs::path tokenizer = recipe.tokenizer.empty()
                                 ? fs::path()
                                 : fetch_checkpoint(recipe.tokenizer, {tokenizer_name}) / tokenizer_name;
  Model model = load_backbone(start, tokenizer);
  shorten(model, recipe.layers, recipe.window);
  Architecture& architecture = model.architecture;
  if (recipe.depth > architecture.layers) {
    throw Error(
        std::format("\"depth\" is {}, but the model has {} layers", recipe.depth, architecture.layers));
  }
  if (Tokenizer(model.tokenizer).vocabulary_size() > model.tensors.at(Embeddings::words_name).size(0)) {
    throw Error(start.string() + ": the tokenizer has more tokens than the weights");
  }
  architecture.depth = recipe.depth;
  architecture.joint = recipe.joint;
  architecture.early_exit = recipe.early_exit;
  if (recipe.blend_groups > 0) blend_groups(model, recipe.blend_groups);
  at::manual_seed(recipe.seed);
  fit_heads(model.tensors, architecture);
  return model;
}

void prune(Model& model, const Corpus& training, std::size_t size) {
  const Tokenizer tokenizer(model.tokenizer);
  std::vector<std::int64_t> counts(tokenizer.vocabulary_size());
  for (const auto& [name, examples] : training) {
    for (const Example& example : examples) {
      for (const Token& token : tokenizer.encode(example.text)) ++counts[token.id];
    }
  }
  PrunedVocabulary pruned = prune_vocabulary(model.tokenizer, counts, size);
  keep_words(model, pruned.rows);
  model.tokenizer = std::move(pruned.tokenizer);
}

}  // namespace barb
