#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "shared/detect/reading.hpp"

namespace barb {

// Targets run from 0 to 1. An unknown one adds nothing to the loss.
inline constexpr float unknown = std::numeric_limits<float>::quiet_NaN();
inline bool is_known(float target) { return !std::isnan(target); }

template <std::size_t size>
constexpr std::array<float, size> filled(float value) {
  std::array<float, size> values{};
  values.fill(value);
  return values;
}

using TokenTargets = std::array<float, token_columns>;
using PostTargets = std::array<float, post_columns>;

// The column of a category in either kind of targets.
constexpr std::size_t column_of(std::string_view category) {
  std::size_t index = 0;
  while (category_names.at(index) != category) ++index;
  return first_category_column + index;
}

struct LabelledSpan {
  ByteSpan bytes;
  TokenTargets targets = filled<token_columns>(unknown);
};

enum class Split : std::uint8_t { train, development, test };

// How far to trust a label of "clean" that no rater gave: what a teacher must find to have the text left out.
enum class Doubt : std::uint8_t { none, rude_word, hint_of_rudeness, any_toxicity };

struct Example {
  std::string text;
  PostTargets post = filled<post_columns>(unknown);
  // Sorted and disjoint; text outside them is clean. Absent when nobody said which words are toxic.
  std::optional<std::vector<LabelledSpan>> spans;
  Split split = Split::train;
  Doubt doubt = Doubt::none;
  bool rated_spans = false;  // raters marked it, so its F1 means something and all of it is worth reading
  bool by_majority = false;  // toxic only in that at least half of its raters said so
  std::string group;

  [[nodiscard]] bool toxic() const { return post[toxicity_column] >= 0.5F; }
  [[nodiscard]] bool clean() const { return post[toxicity_column] < 0.5F; }
  [[nodiscard]] bool foreign() const { return post[foreign_column] >= 0.5F; }
  // Unlike a user's own marks, these are a small sample of opinion.
  [[nodiscard]] bool by_few_raters() const { return rated_spans && by_majority; }
  // What a majority marked.
  [[nodiscard]] std::vector<ByteSpan> gold() const;
};

using Examples = std::vector<Example>;

Example unlabelled_example(std::string text);
Example clean_example(std::string text, Doubt doubt = Doubt::none);
Example toxic_example(std::string text);
Example post_example(std::string text, bool toxic);
Example majority_example(std::string text, bool toxic);
float worst_word(const std::vector<LabelledSpan>& spans);
LabelledSpan toxic_span(ByteSpan bytes);
std::vector<LabelledSpan> toxic_spans(const std::vector<ByteSpan>& spans);

}  // namespace barb
