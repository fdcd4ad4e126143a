#pragma once

#include <filesystem>
#include <string>

#include "trainer/data/catalog.hpp"
#include "trainer/recipe.hpp"

namespace barb {

// Trains a recipe into the folder `out`, after any recipes that it builds on, or resumes the run that is
// there.
void train(const Recipe& recipe, const std::filesystem::path& out, const Catalog& catalog,
           const std::string& device);

}  // namespace barb
