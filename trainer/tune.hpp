#pragma once

#include <filesystem>
#include <string>

#include "shared/tables/labelled_table.hpp"

namespace barb {

struct Tuning {
  std::filesystem::path examples;
  TableOptions table;
  LabelColumns labels;
  std::filesystem::path from;
  std::filesystem::path out;
  bool overwrite = false;
  double hold_back = 0.15;
  double learning_rate = 8e-5;
  std::string device = "auto";
};

// Teaches a bundle the user's examples, offline, and prints figures from before and after.
void tune(const Tuning& tuning);

}  // namespace barb
