#include "trainer/data/schedule.hpp"

#include <algorithm>

#include "trainer/data/augment.hpp"

namespace barb {
namespace {

// Long posts cost the most and teach the least per token, so those without raters' marks are cut.
constexpr std::size_t shortest_cut = 24;
constexpr std::size_t longest_cut = 90;
constexpr std::size_t longest_fragment = 6;

Example augment(Example example, const std::vector<const Example*>& contexts, const Recipe& recipe,
                Random& random) {
  if (!example.rated_spans) example = excerpt(example, random.between(shortest_cut, longest_cut), random);
  if (random.chance(recipe.fragments))
    example = excerpt(example, random.between(1, longest_fragment), random);
  if (!example.foreign() && random.chance(recipe.swap_groups)) example = swap_groups(example, random);
  if (random.chance(recipe.mask_letters)) example = mask_letters(example, random);
  for (bool more = !contexts.empty() && random.chance(recipe.surround); more; more = random.chance(0.4)) {
    const Example& context = *random.pick(contexts);
    example = surround(example, excerpt(context, longest_cut, random), random);
  }
  return random.chance(recipe.clutter) ? add_clutter(example, random) : example;
}

}  // namespace

std::map<std::string, double> trim_to_recipe(Corpus& training, const Recipe& recipe) {
  std::map<std::string, double> passes;
  for (auto& [name, examples] : training) {
    Random(recipe.seed ^ stable_hash(name)).shuffle(examples);
    const double reach = std::min(1.0, recipe.sources.at(name) * static_cast<double>(recipe.epochs));
    examples.resize(static_cast<std::size_t>(std::ceil(reach * static_cast<double>(examples.size()))));
    passes[name] = reach > 0 ? recipe.sources.at(name) / reach : 0;
  }
  return passes;
}

std::vector<Examples> draw_epochs(const Corpus& training, const std::map<std::string, double>& passes,
                                  const Recipe& recipe) {
  std::vector<const Example*> contexts;
  for (const auto& [name, examples] : training) {
    for (const Example& example : examples) {
      if (example.post[toxicity_column] == 0 && example.doubt == Doubt::none) contexts.push_back(&example);
    }
  }
  Random random(recipe.seed);
  std::vector<Examples> epochs(recipe.epochs);
  for (std::size_t epoch = 0; epoch < epochs.size(); ++epoch) {
    for (const auto& [name, examples] : training) {
      const auto drawn_by = [&, size = examples.size(), rate = passes.at(name)](std::size_t end) {
        return static_cast<std::size_t>(std::llround(rate * static_cast<double>(size * end)));
      };
      for (std::size_t index = drawn_by(epoch); index < drawn_by(epoch + 1); ++index) {
        epochs[epoch].push_back(augment(examples[index % examples.size()], contexts, recipe, random));
      }
    }
    random.shuffle(epochs[epoch]);
  }
  return epochs;
}

}  // namespace barb
