#pragma once

#include <filesystem>
#include <vector>

#include "trainer/model/model.hpp"
#include "trainer/run_folder.hpp"

namespace barb {

struct TrainedModel {
  Model model;
  Outcome outcome;
};

// Refuses a path that holds anything but a bundle, since writing replaces the whole folder.
void check_replaceable(const std::filesystem::path& out);

// Several models make an ensemble.
void write_bundle(const std::vector<TrainedModel>& members, const std::filesystem::path& out,
                  Storage storage);

}  // namespace barb
