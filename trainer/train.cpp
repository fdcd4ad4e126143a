#include "trainer/train.hpp"

#include <format>
#include <iostream>

#include "shared/error.hpp"
#include "trainer/choose.hpp"
#include "trainer/data/download.hpp"
#include "trainer/data/schedule.hpp"
#include "trainer/learn/fit.hpp"
#include "trainer/model/backbone.hpp"
#include "trainer/model/vocabulary.hpp"
#include "trainer/run_folder.hpp"
#include "trainer/stages.hpp"

namespace barb {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t development_limit = 1500;  // texts from each source

// "teacher" names a finished run, or a recipe to train inside this run's folder.
fs::path train_teacher(const Recipe& recipe, const fs::path& out, const Catalog& catalog,
                       const std::string& device) {
  if (fs::is_directory(recipe.teacher)) return recipe.teacher;
  const Recipe teacher = load_recipe(recipe.teacher);
  if (!teacher.teacher.empty()) throw Error(recipe.teacher + ": a teacher's recipe cannot have a teacher");
  train(teacher, out / "teacher", catalog, device);
  return out / "teacher";
}

// The teacher's opinions stay in its folder, for a resumed run or another student.
void consult_teacher(Corpus& training, const fs::path& teacher, const Compute& compute) {
  const Reader reader(load_model(teacher), read_outcome(teacher).manifest, compute);
  const fs::path saved = teacher / "opinions.cbor";
  Opinions opinions = read_opinions(saved);
  for (auto& [name, examples] : training) {
    const std::size_t known = opinions.size();
    apply_teacher(examples, reader, opinions, name);
    if (opinions.size() > known) write_opinions(opinions, saved);
  }
}

Model shape_model(const Recipe& recipe, const fs::path& start) {
  Model model = load_backbone(start);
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

}  // namespace

void train(const Recipe& recipe, const fs::path& out, const Catalog& catalog, const std::string& device) {
  const Compute compute = choose_compute(device);
  std::vector<std::string> names;
  for (const auto& [name, passes] : recipe.sources) names.push_back(name);
  const Corpus corpus = load_corpus(names, catalog, recipe.held_out);
  std::optional<Model> model;
  if (!recipe.backbone.empty()) model = shape_model(recipe, fetch_backbone(recipe.backbone));

  // Only now, so that a mistake in the recipe leaves no folder behind to refuse the corrected one.
  RunFolder run(out, recipe);
  std::map<std::string, std::string> hashes;
  for (const auto& [name, examples] : corpus) hashes[name] = fingerprint(examples);
  run.claim_data(hashes);
  if (is_finished(out)) return;
  std::cerr << std::format("{}: on {}\n", recipe.name, compute.describe());

  if (!fs::exists(out / weights_name)) {
    Corpus training = select(corpus, Split::train);
    const auto passes = trim_to_recipe(training, recipe);
    if (!recipe.teacher.empty()) {
      const fs::path teacher = train_teacher(recipe, out, catalog, device);
      if (!model) model = shape_model(recipe, teacher);
      consult_teacher(training, teacher, compute);
    }
    if (recipe.vocabulary > 0) prune(model.value(), training, recipe.vocabulary);
    const auto lessons = lessons_of(draw_epochs(training, passes, recipe), model.value(), recipe);
    fit(model.value(), lessons, recipe, compute, out / "checkpoint.safetensors");
    save_model(model.value(), out);
  }
  const Corpus held_out = select(corpus, Split::development, development_limit);
  const Choice choice =
      choose(read_held_out(held_out, Reader(load_model(out), manifest_for(recipe), compute)), recipe);
  run.finish(choice.calibration, choice.thresholds, choice.figures);
  fs::remove(out / "checkpoint.safetensors");
  for (const auto& [source, figures] : choice.figures) {
    std::string line = std::format("{:<24}", source);
    for (const auto& [figure, percent] : figures) line += std::format("  {} {:5.1f}", figure, percent);
    if (!figures.empty()) std::cout << line << '\n';
  }
}

}  // namespace barb
