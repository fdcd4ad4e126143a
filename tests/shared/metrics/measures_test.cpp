#include "shared/metrics/measures.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <random>
#include <vector>

using namespace barb;
using Catch::Approx;

TEST_CASE("AUC counts ordered pairs, and a tie as half", "[measures]") {
  // The example in scikit-learn's documentation of roc_curve.
  const std::vector<Outcome> known = {{.score = 0.1F, .label = 0},
                                      {.score = 0.4F, .label = 0},
                                      {.score = 0.35F, .label = 1},
                                      {.score = 0.8F, .label = 1}};
  CHECK(summarise(known, 0)[Measure::auc]->value == 0.75);

  std::mt19937 random(1);
  std::vector<Outcome> posts(200);
  for (auto& post : posts) post = {.score = random() % 11 / 10.F, .label = random() % 5 / 4.F};
  double ordered = 0;
  double pairs = 0;
  for (const auto& toxic : posts) {
    for (const auto& clean : posts) {
      if (!toxic.toxic() || !clean.clean()) continue;
      ++pairs;
      ordered += toxic.score == clean.score ? 0.5 : static_cast<double>(toxic.score > clean.score);
    }
  }
  CHECK(summarise(posts, 0)[Measure::auc]->value == Approx(ordered / pairs));
}

TEST_CASE("calibration error is measured against rater shares", "[measures]") {
  const std::vector<Outcome> posts = {
      {.score = 0.25F, .label = 0}, {.score = 0.25F, .label = 0.5F}, {.score = 1, .label = 0.7F}};
  CHECK(summarise(posts, 0)[Measure::calibration_error]->value == Approx(0.1));
}

TEST_CASE("intervals are the binomial's, and the same on every run", "[measures]") {
  std::vector<Outcome> posts(1000, {.words = 10, .label = 0});
  for (int index = 0; index < 200; ++index) posts[index].marks = 2;
  const auto summary = summarise(posts, 1000);
  const double margin = 1.96 * std::sqrt(0.2 * 0.8 / 1000);
  CHECK(summary[Measure::clean_marked]->low == Approx(0.2 - margin).margin(0.004));
  CHECK(summary[Measure::clean_marked]->high == Approx(0.2 + margin).margin(0.004));
  CHECK(summary[Measure::clean_marked]->low == summarise(posts, 1000)[Measure::clean_marked]->low);
  CHECK(summary[Measure::false_marks_per_post]->value == Approx(0.4));
  CHECK(summary[Measure::false_marks_per_10k_words]->value == Approx(400));
  CHECK_FALSE(summary[Measure::auc]);
  CHECK_FALSE(summary[Measure::recall]);
  CHECK_FALSE(summarise({}, 10)[Measure::span_f1]);
}
