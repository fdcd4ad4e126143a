// How well a model did on labelled posts, with bootstrap intervals.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace barb {

// What the model said of one post, beside what is known of it.
struct Outcome {
  float score = 0;
  std::uint32_t marks = 0;  // spans; a post with any is marked
  std::uint32_t words = 0;
  bool supported = true;
  std::optional<float> label;  // the share of raters who called it toxic; from a half, it is
  std::optional<double> span_f1;
  std::optional<bool> flipped;  // whether naming another group changed the verdict

  [[nodiscard]] bool toxic() const { return label && *label >= 0.5F; }
  [[nodiscard]] bool clean() const { return label && !toxic(); }
};

enum class Measure : std::uint8_t {
  span_f1,  // 0 to 100, as the papers give it
  auc,      // a tie counts as half
  recall,
  clean_marked,
  false_marks_per_post,
  false_marks_per_10k_words,
  calibration_error,  // the gap between mean score and mean label, over ten bins of equal width
  swap_flips,
};

inline constexpr auto measure_names =
    std::to_array<std::string_view>({"span_f1", "auc", "recall", "clean_marked", "false_marks_per_post",
                                     "false_marks_per_10k_words", "calibration_error", "swap_flips"});

struct Estimate {
  double value = 0;
  double low = 0;  // the middle 95% of the resamples
  double high = 0;
};

struct Summary {
  std::size_t posts = 0;
  std::size_t toxic = 0;
  std::size_t clean = 0;
  std::size_t swapped = 0;
  std::size_t unsupported = 0;
  std::array<std::optional<Estimate>, measure_names.size()> estimates;  // none where the labels give none

  [[nodiscard]] const std::optional<Estimate>& operator[](Measure measure) const {
    return estimates[static_cast<std::size_t>(measure)];
  }
};

// The seed is fixed, so the same outcomes always give the same intervals.
Summary summarise(std::span<const Outcome> outcomes, std::size_t resamples);

}  // namespace barb
