#include "trainer/stages.hpp"

#include <format>
#include <iostream>

#include "shared/error.hpp"
#include "trainer/run_folder.hpp"

namespace barb {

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

std::vector<Model> load_members(const std::vector<std::filesystem::path>& runs, bool joint) {
  std::vector<Model> models;
  for (const auto& run : runs) {
    Model& model = models.emplace_back(load_model(run));
    if (joint && !model.architecture.joint)
      throw Error(run.string() + R"(: is not "joint", but its ensemble is)");
    if (!joint) keep_word_head(model.tensors, model.architecture);
  }
  return models;
}

Development read_held_out(const Corpus& held_out, const Reader& reader) {
  // Two sources may hold the same posts with different gold.
  std::map<std::string_view, std::size_t> places;
  std::vector<std::string_view> texts;
  for (const auto& [name, examples] : held_out) {
    for (const Example& example : examples) {
      if (places.emplace(example.text, texts.size()).second) texts.emplace_back(example.text);
    }
  }
  const auto scored = reader.read(texts, "held-out data");
  Development development;
  for (const auto& [name, examples] : held_out) {
    for (const Example& example : examples)
      development[name].push_back({&example, scored[places.at(example.text)]});
  }
  return development;
}

}  // namespace barb
