#pragma once

#include <filesystem>
#include <vector>

#include "trainer/data/targets.hpp"
#include "trainer/learn/device.hpp"
#include "trainer/model/model.hpp"

namespace barb {

// Trains `model` on each epoch's lessons, saving to `checkpoint` as it goes and resuming from it if it
// exists. With no path it saves nothing. A resumed run ends with the same weights as an unbroken one.
void fit(Model& model, const std::vector<std::vector<Lesson>>& epochs, const Recipe& recipe,
         const Compute& compute, const std::filesystem::path& checkpoint = {});

}  // namespace barb
