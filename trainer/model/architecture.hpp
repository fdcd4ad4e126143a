#pragma once

#include <algorithm>
#include <cstdint>
#include <nlohmann/json.hpp>

namespace barb {

inline constexpr const char* weights_name = "weights.safetensors";
inline constexpr const char* tokenizer_name = "tokenizer.json";

// What the tensors' shapes do not say about a tagger. It is stored in their file's metadata.
struct Architecture {
  std::int64_t layers = 0;
  std::int64_t attention_heads = 0;
  float epsilon = 1e-12F;
  std::int64_t depth = 1;   // how many of the last layers the token head reads
  bool joint = false;       // also scores the post, the categories and the language
  bool early_exit = false;  // a second post head reads the first layer
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Architecture, layers, attention_heads, epsilon, depth, joint, early_exit)

// Chosen on development data after training, and built into the exported graph.
struct Calibration {
  // The post's toxicity logit goes through the higher of two lines. The first fits raters' shares; the second
  // lifts plain abuse, which no rater doubts, above the contested posts that those shares come from.
  float slope = 1;
  float intercept = 0;
  float steep_slope = 1;
  float steep_intercept = 0;
  float exit_below = 0;  // the first layer's toxicity logit, before calibration, under which it answers

  [[nodiscard]] double apply(double logit) const {
    return std::max((slope * logit) + intercept, (steep_slope * logit) + steep_intercept);
  }
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Calibration, slope, intercept, steep_slope, steep_intercept, exit_below)

}  // namespace barb
