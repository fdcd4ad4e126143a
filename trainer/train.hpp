#pragma once

#include <filesystem>
#include <string>

#include "trainer/data/catalog.hpp"
#include "trainer/recipe.hpp"

namespace barb {

// Trains a recipe into the folder `out`, after its teacher if it has one, or resumes the run that is there.
void train(const Recipe& recipe, const std::filesystem::path& out, const Catalog& catalog,
           const std::string& device);

}  // namespace barb
