#pragma once

#include <optional>

#include "shared/detect/reading.hpp"

namespace barb {

struct ScoredText {
  Reading reading;  // uncalibrated, and never cut short by the early exit
  // The first layer's toxicity, in the text's worst window.
  std::optional<float> exit_logit;
};

}  // namespace barb
