#include "trainer/stages.hpp"

#include <format>
#include <iostream>

#include "trainer/data/random.hpp"
#include "trainer/run_folder.hpp"

namespace barb {

void apply_teacher(Examples& examples, const Reader& teacher, Opinions& opinions, const std::string& title) {
  std::vector<std::string_view> texts;
  for (const Example& example : examples) {
    if (needs_teacher(example) && !opinions.contains(stable_hash(example.text)))
      texts.emplace_back(example.text);
  }
  // A reading takes twenty times the memory of its text, so only so many are held at once.
  constexpr std::size_t texts_at_once = 50000;
  for (std::size_t first = 0; first < texts.size(); first += texts_at_once) {
    const auto some = std::span(texts).subspan(first, std::min(texts_at_once, texts.size() - first));
    for (const ScoredText& scored : teacher.read(some, "labelling " + title)) {
      opinions[stable_hash(scored.reading.text.source)] = opinion_of(scored.reading);
    }
  }
  Examples taught;
  for (const Example& example : examples) {
    auto kept = needs_teacher(example) ? teach(example, opinions.at(stable_hash(example.text))) : example;
    if (kept) taught.push_back(std::move(*kept));
  }
  examples = std::move(taught);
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

Development read_held_out(const Corpus& held_out, const Reader& reader) {
  std::vector<std::string_view> texts;
  for (const auto& [name, examples] : held_out) {
    for (const Example& example : examples) texts.emplace_back(example.text);
  }
  auto scored = reader.read(texts, "held-out data");
  auto next = scored.begin();
  Development development;
  for (const auto& [name, examples] : held_out) {
    for (const Example& example : examples) development[name].push_back({&example, std::move(*next++)});
  }
  return development;
}

}  // namespace barb
