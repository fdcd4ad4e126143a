// From weighted sources to the examples of each epoch.
#pragma once

#include <vector>

#include "trainer/data/corpus.hpp"
#include "trainer/recipe.hpp"

namespace barb {

// Shuffles each source and cuts it to what the recipe's passes will reach, so that a teacher reads no more
// than it must. The result says how many passes over what is left make one epoch.
std::map<std::string, double> trim_to_recipe(Corpus& training, const Recipe& recipe);

// Shuffled and augmented. A source with a fraction of a pass brings new examples in each epoch.
std::vector<Examples> draw_epochs(const Corpus& training, const std::map<std::string, double>& passes,
                                  const Recipe& recipe);

}  // namespace barb
