// Turns a checkpoint into the model that a recipe starts from.
#pragma once

#include "trainer/data/corpus.hpp"
#include "trainer/model/model.hpp"
#include "trainer/recipe.hpp"

namespace barb {

Model shape_model(const Recipe& recipe, const std::filesystem::path& start);

// Keeps the tokens that the training texts use most.
void prune(Model& model, const Corpus& training, std::size_t size);

}  // namespace barb
