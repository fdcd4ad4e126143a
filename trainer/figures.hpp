// How well a model's readings of held-out examples agree with their labels.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "trainer/data/example.hpp"
#include "trainer/learn/scored_text.hpp"
#include "trainer/model/architecture.hpp"

namespace barb {

struct DevelopmentText {
  const Example* example;
  ScoredText scored;
};
// By source.
using Development = std::map<std::string, std::vector<DevelopmentText>>;

struct Mean {
  double sum = 0;
  double count = 0;

  void add(double value) {
    sum += value;
    ++count;
  }
  [[nodiscard]] double value() const { return count > 0 ? sum / count : 0; }
};

struct Figures {
  Mean span_f1;
  Mean toxic_marked;
  Mean clean_marked;
  Mean clean_exited;

  // Those that some example bears on, by name.
  [[nodiscard]] std::map<std::string, double> percents() const;
};

// Brings post scores onto the scale that the exported graph gives them.
void calibrate(Development& development, const Calibration& calibration);

// A text whose exit logit is under `exit_below` counts as unmarked, as it is in a scan.
Figures measure(const std::vector<DevelopmentText>& texts, const Thresholds& thresholds,
                float exit_below = std::numeric_limits<float>::lowest());

}  // namespace barb
