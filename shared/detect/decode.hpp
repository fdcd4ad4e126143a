#pragma once

#include "shared/bundle/manifest.hpp"
#include "shared/detect/options.hpp"
#include "shared/detect/reading.hpp"
#include "shared/detect/result.hpp"

namespace barb {

// Turns scores into whole-word spans of the source text.
Result decode(const Reading& reading, const Thresholds& thresholds, const DetectOptions& options);

}  // namespace barb
