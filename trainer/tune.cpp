#include "trainer/tune.hpp"

#include <format>
#include <iostream>

#include "shared/error.hpp"
#include "shared/files/files.hpp"
#include "trainer/data/labelled_file.hpp"
#include "trainer/data/schedule.hpp"
#include "trainer/export/export.hpp"
#include "trainer/learn/fit.hpp"
#include "trainer/resources.hpp"
#include "trainer/stages.hpp"
#include "trainer/teachers.hpp"

namespace barb {
namespace {

using nlohmann::json;

constexpr const char* own = "your held-back examples";
constexpr const char* general = "the general check";
constexpr std::size_t most_held_back = 2000;
// A small file is repeated until it weighs this many examples; a large one is read once.
constexpr double least_draws = 1200;

Outcome read_bundle(const std::filesystem::path& folder) {
  Outcome base{Manifest::parse(read_file(folder / manifest_name))};
  const Manifest& manifest = base.manifest;
  if (manifest.members.size() > 1) throw Error(folder.string() + ": is an ensemble; tune one of its members");
  try {
    const json run = json::parse(manifest.provenance).at("runs").at(0);
    run.at("calibration").get_to(base.calibration);
    base.manifest.provenance = run.dump();
  } catch (const json::exception&) {
    throw Error(folder.string() + ": was not written by barb-train, so its calibration is unknown");
  }
  return base;
}

Recipe recipe_for(const Manifest& manifest, double learning_rate) {
  return {.name = "tuning",
          .window = static_cast<std::int64_t>(manifest.window),
          .overlap = static_cast<std::int64_t>(manifest.overlap),
          .joint = !manifest.labels.empty(),
          .undisguise = manifest.undisguise,
          .fragments = 0.1,
          .surround = 0.1,
          .epochs = 1,
          .batch_tokens = 512,
          .learning_rate = learning_rate,
          .warmup = 0.1};
}

// Only the texts: the base model labels them, so that training holds it to what it already says.
Examples replay(const Catalog& catalog) {
  Examples texts;
  for (const std::string& line : split_lines(resources().at("data/replay.jsonl")))
    texts.push_back({json::parse(line).at("text")});
  constexpr std::size_t written_texts = 4000;
  for (const auto& [name, examples] :
       select(load_corpus({"written", "titles"}, catalog, 0), Split::train, written_texts)) {
    for (const Example& example : examples) texts.push_back({example.text});
  }
  return texts;
}

Examples general_check() {
  Examples examples;
  for (const std::string& line : split_lines(resources().at("data/general-check.jsonl"))) {
    const json row = json::parse(line);
    examples.push_back(labelled_example(row.at("text"), row).value());
  }
  return examples;
}

std::map<std::string, Figures> figures_of(const Model& model, const Outcome& base, const Corpus& held_out,
                                          const Compute& compute) {
  Development development = read_held_out(held_out, Reader({model}, base.manifest, compute));
  calibrate(development, base.calibration);
  std::map<std::string, Figures> figures;
  for (const auto& [name, texts] : development) {
    figures[name] = measure(texts, base.manifest.thresholds[static_cast<std::size_t>(Sensitivity::normal)],
                            base.calibration.exit_below);
  }
  return figures;
}

void print_change(const std::map<std::string, Figures>& before, const std::map<std::string, Figures>& after) {
  std::cout << std::format("{:<44}{:>7}{:>8}{:>8}\n", "", "texts", "before", "after");
  for (const char* name : {own, general}) {
    if (!before.contains(name)) continue;
    std::cout << "On " << name << '\n';
    for (const auto& [title, figure] : {std::pair{"span F1", &Figures::span_f1},
                                        {"toxic texts marked, %", &Figures::toxic_marked},
                                        {"clean texts marked, %", &Figures::clean_marked}}) {
      const Mean& was = before.at(name).*figure;
      if (was.count == 0) continue;
      std::cout << std::format("  {:<42}{:>7}{:>8.1f}{:>8.1f}\n", title, was.count, 100 * was.value(),
                               100 * (after.at(name).*figure).value());
    }
  }
}

}  // namespace

void tune(const Tuning& tuning) {
  if (std::filesystem::exists(tuning.out) && !tuning.overwrite) {
    throw Error(tuning.out.string() + ": already exists; choose another --out, or add --overwrite");
  }
  check_replaceable(tuning.out);
  const Compute compute = choose_compute(tuning.device);
  const Corpus given = {{own, hold_out(read_labelled_file(tuning.examples, tuning.table, tuning.labels),
                                       tuning.hold_back, most_held_back)}};
  Corpus training = select(given, Split::train);
  if (training.empty()) throw Error(tuning.examples.string() + ": has no examples to learn from");
  Corpus held_out = select(given, Split::development);
  held_out[general] = general_check();

  Outcome base = read_bundle(tuning.from);
  Model model = load_model(tuning.from);
  const auto before = figures_of(model, base, held_out, compute);

  const Recipe recipe = recipe_for(base.manifest, tuning.learning_rate);
  const double own_size = static_cast<double>(training[own].size());
  const double own_draws = std::max(own_size, least_draws);
  training["replay"] = replay(Catalog({}));
  const std::map<std::string, double> passes = {
      {own, own_draws / own_size},
      {"replay", std::clamp(own_draws / 4 / static_cast<double>(training["replay"].size()), 1.0, 8.0)}};
  const Reader teacher({model}, base.manifest, compute);
  fill_in_labels(training[own], teacher, "your examples");
  fill_in_labels(training["replay"], teacher, "the replay set");
  fit(model, lessons_of(draw_epochs(training, passes, recipe), model, recipe), recipe, compute);

  json provenance = json::parse(base.manifest.provenance);
  provenance["tuned_on"].push_back(
      {{"examples", given.at(own).size()}, {"sha256", fingerprint(given.at(own))}});
  base.manifest.provenance = provenance.dump();
  if (!base.manifest.name.ends_with("-tuned")) base.manifest.name += "-tuned";
  write_bundle({{model, base}}, tuning.out, Storage::int8);
  print_change(before, figures_of(load_model(tuning.out), base, held_out, compute));
}

}  // namespace barb
