// Chooses everything that training does not, on development data alone.
#pragma once

#include <map>
#include <string>

#include "trainer/figures.hpp"
#include "trainer/recipe.hpp"

namespace barb {

struct Choice {
  Calibration calibration;
  decltype(Manifest::thresholds) thresholds;
  // By source, in percent, at normal sensitivity: span_f1, toxic_marked, clean_marked, clean_exited.
  std::map<std::string, std::map<std::string, double>> figures;
};

Choice choose(Development development, const Recipe& recipe);

}  // namespace barb
