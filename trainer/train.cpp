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

// One command's work: a recipe, and the earlier recipes that it names as its teacher or backbone.
struct Plan {
  fs::path folder;  // the last run's, which also holds the earlier ones
  const Catalog* catalog;
  Compute compute;
  double held_out;  // the same for all, or development rows would reach a student through its teacher
};

void run_recipe(const Recipe& recipe, const fs::path& out, const Plan& plan);

// `name` is a finished run, or a recipe to train first.
fs::path earlier_run(const std::string& name, const Plan& plan) {
  if (fs::is_directory(name)) return name;
  Recipe recipe = load_recipe(name);
  recipe.held_out = plan.held_out;
  fs::path out = plan.folder / fs::path(name).stem();
  run_recipe(recipe, out, plan);
  return out;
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

fs::path starting_point(const Recipe& recipe, const Plan& plan) {
  if (recipe.backbone.empty()) return earlier_run(recipe.teacher, plan);
  return is_recipe(recipe.backbone) ? earlier_run(recipe.backbone, plan) : fetch_backbone(recipe.backbone);
}

void run_recipe(const Recipe& recipe, const fs::path& out, const Plan& plan) {
  const Compute& compute = plan.compute;
  std::vector<std::string> names;
  names.reserve(recipe.sources.size());
  for (const auto& [name, passes] : recipe.sources) names.push_back(name);
  const Corpus corpus = load_corpus(names, *plan.catalog, recipe.held_out);
  RunFolder run(out, recipe);
  std::map<std::string, std::string> hashes;
  for (const auto& [name, examples] : corpus) hashes[name] = fingerprint(examples);
  run.claim_data(hashes);
  if (is_finished(out)) return;
  std::cerr << std::format("{}: on {}\n", recipe.name, compute.describe());

  if (!fs::exists(out / weights_name)) {
    Model model = shape_model(recipe, starting_point(recipe, plan));
    Corpus training = select(corpus, Split::train);
    const auto passes = trim_to_recipe(training, recipe);
    if (!recipe.teacher.empty()) consult_teacher(training, earlier_run(recipe.teacher, plan), compute);
    if (recipe.vocabulary > 0) prune(model, training, recipe.vocabulary);
    const auto lessons = lessons_of(draw_epochs(training, passes, recipe), model, recipe);
    fit(model, lessons, recipe, compute, out / checkpoint_name);
    save_model(model, out);
  }
  const Corpus held_out = select(corpus, Split::development, development_limit);
  const Choice choice =
      choose(read_held_out(held_out, Reader(load_model(out), manifest_for(recipe), compute)), recipe);
  run.finish(choice.calibration, choice.thresholds, choice.figures);
  fs::remove(out / checkpoint_name);
  for (const auto& [source, figures] : choice.figures) {
    std::string line = std::format("{:<24}", source);
    for (const auto& [figure, percent] : figures) line += std::format("  {} {:5.1f}", figure, percent);
    if (!figures.empty()) std::cout << line << '\n';
  }
}

}  // namespace

void train(const Recipe& recipe, const fs::path& out, const Catalog& catalog, const std::string& device) {
  run_recipe(recipe, out, {out, &catalog, choose_compute(device), recipe.held_out});
}

}  // namespace barb
