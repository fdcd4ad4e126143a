#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>

namespace barb {

template <std::floating_point Real>
Real sigmoid(Real logit) {
  return 1 / (1 + std::exp(-logit));
}

inline double logit(double probability) {
  constexpr double margin = 1e-7;
  const double inside = std::clamp(probability, margin, 1 - margin);
  return std::log(inside / (1 - inside));
}

}  // namespace barb
