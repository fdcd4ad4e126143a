#include "trainer/train.hpp"

#include <format>
#include <iostream>

#include "shared/error.hpp"
#include "trainer/choose.hpp"
#include "trainer/data/download.hpp"
#include "trainer/data/schedule.hpp"
#include "trainer/data/teach.hpp"
#include "trainer/learn/fit.hpp"
#include "trainer/learn/reader.hpp"
#include "trainer/model/backbone.hpp"
#include "trainer/model/vocabulary.hpp"
#include "trainer/run_folder.hpp"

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

void apply_teacher(Corpus& training, const fs::path& teacher, const Compute& compute) {
  const Manifest manifest = read_outcome(teacher).manifest;
  const Reader reader(load_model(teacher), manifest, compute);
  for (auto& [name, examples] : training) {
    std::vector<std::string_view> texts;
    for (const Example& example : examples) {
      if (needs_teacher(example)) texts.emplace_back(example.text);
    }
    const auto scored = reader.read(texts, "labelling " + name);
    auto next = scored.begin();
    Examples taught;
    for (const Example& example : examples) {
      if (auto kept = needs_teacher(example) ? teach(example, (next++)->reading) : example) {
        taught.push_back(std::move(*kept));
      }
    }
    examples = std::move(taught);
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

std::vector<std::vector<Lesson>> lessons_of(const std::vector<Examples>& epochs, const Model& model,
                                            const Recipe& recipe) {
  const Pipeline pipeline{manifest_for(recipe), {Tokenizer(model.tokenizer)}};
  std::vector<std::vector<Lesson>> lessons;
  std::size_t windows = 0;
  std::size_t tokens = 0;
  for (const Examples& examples : epochs) {
    auto& epoch = lessons.emplace_back();
    for (const Example& example : examples) {
      std::ranges::move(make_lessons(example, pipeline, recipe), std::back_inserter(epoch));
    }
    windows += epoch.size();
    for (const Lesson& lesson : epoch) tokens += lesson.ids.size();
  }
  std::cerr << std::format("{}: {} windows, {} tokens\n", recipe.name, windows, tokens);
  return lessons;
}

Choice choose_for(const Model& model, const Corpus& held_out, const Recipe& recipe, const Compute& compute) {
  std::vector<std::string_view> texts;
  for (const auto& [name, examples] : held_out) {
    for (const Example& example : examples) texts.emplace_back(example.text);
  }
  auto scored = Reader(model, manifest_for(recipe), compute).read(texts, "development data");
  auto next = scored.begin();
  Development development;
  for (const auto& [name, examples] : held_out) {
    for (const Example& example : examples) development[name].push_back({&example, std::move(*next++)});
  }
  return choose(std::move(development), recipe);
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
      apply_teacher(training, teacher, compute);
    }
    if (recipe.vocabulary > 0) prune(model.value(), training, recipe.vocabulary);
    const auto lessons = lessons_of(draw_epochs(training, passes, recipe), model.value(), recipe);
    fit(model.value(), lessons, recipe, compute, out / "checkpoint.safetensors");
    save_model(model.value(), out);
  }
  const Choice choice =
      choose_for(load_model(out), select(corpus, Split::development, development_limit), recipe, compute);
  run.finish(choice.calibration, choice.thresholds, choice.figures);
  fs::remove(out / "checkpoint.safetensors");
  for (const auto& [source, figures] : choice.figures) {
    std::string line = std::format("{:<24}", source);
    for (const auto& [figure, percent] : figures) line += std::format("  {} {:5.1f}", figure, percent);
    if (!figures.empty()) std::cout << line << '\n';
  }
}

}  // namespace barb
