#include "trainer/train.hpp"

#include <format>
#include <iostream>
#include <utility>

#include "shared/error.hpp"
#include "trainer/choose.hpp"
#include "trainer/data/download.hpp"
#include "trainer/data/schedule.hpp"
#include "trainer/learn/fit.hpp"
#include "trainer/run_folder.hpp"
#include "trainer/shape.hpp"
#include "trainer/stages.hpp"
#include "trainer/teachers.hpp"

namespace barb {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t development_limit = 1500;  // texts from each source

// One command's work: a recipe, and the earlier recipes that it names as its backbone, teachers or members.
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

fs::path starting_point(const Recipe& recipe, const Plan& plan) {
  if (is_recipe(recipe.backbone)) return earlier_run(recipe.backbone, plan);
  std::vector<std::string> files = {"config.json", "model.safetensors"};
  if (recipe.tokenizer.empty()) files.emplace_back(tokenizer_name);
  return fetch_checkpoint(recipe.backbone, files);
}

// Each source's teachers. An ensemble teaches as its members, so that a member's labels serve every role it
// has.
Teachers teachers_of(const Recipe& recipe, const Plan& plan) {
  Teachers teachers;
  for (const auto& [name, sources] : recipe.teachers) {
    const fs::path run = earlier_run(name, plan);
    auto runs = read_outcome(run).members;
    if (runs.empty()) runs = {run};
    for (const std::string& source : sources) std::ranges::copy(runs, std::back_inserter(teachers[source]));
  }
  return teachers;
}

Model learn(const Recipe& recipe, Corpus training, const fs::path& out, const Plan& plan) {
  const Teachers teachers = teachers_of(recipe, plan);
  Model model = shape_model(recipe, starting_point(recipe, plan));
  const auto passes = trim_to_recipe(training, recipe);
  sieve(training, model, recipe, plan.compute, out);
  consult_teachers(training, teachers, plan.compute);
  if (recipe.vocabulary > 0) prune(model, training, recipe.vocabulary);
  const auto lessons = lessons_of(draw_epochs(training, passes, recipe), model, recipe);
  fit(model, lessons, recipe, plan.compute, out / checkpoint_name);
  return model;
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

  std::vector<fs::path> members;
  members.reserve(recipe.members.size());
  for (const std::string& name : recipe.members) {
    const Manifest member = read_outcome(members.emplace_back(earlier_run(name, plan))).manifest;
    if (std::cmp_less(member.window, recipe.window) || member.undisguise != recipe.undisguise) {
      throw Error(std::format(
          R"(member {}: has a shorter "window" than its ensemble, or another "undisguise")", name));
    }
  }
  if (members.empty() && !fs::exists(out / weights_name))
    save_model(learn(recipe, select(corpus, Split::train), out, plan), out);
  const Reader reader(load_members(members.empty() ? std::vector{out} : members, recipe.joint),
                      manifest_for(recipe), compute);
  Corpus held_out = select(corpus, Split::development, development_limit);
  // Their held-out lines are variants of lines that were trained on.
  for (const char* source : {"written", "drills", "slogans"}) held_out.erase(source);
  const Choice choice = choose(read_held_out(held_out, reader), recipe);
  run.finish(choice.calibration, choice.thresholds, choice.figures, members);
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
