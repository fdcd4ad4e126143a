#pragma once

#include <limits>

#include "shared/detect/reading.hpp"

namespace barb {

struct ScoredText {
  Reading reading;  // uncalibrated, and never cut short by the early exit
  // The first layer's toxicity, in the text's worst window.
  float exit_logit = -std::numeric_limits<float>::infinity();
};

}  // namespace barb
