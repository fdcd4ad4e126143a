#include "trainer/choose.hpp"

#include <algorithm>
#include <cmath>

#include "shared/detect/decode.hpp"
#include "shared/detect/probability.hpp"

namespace barb {
namespace {

constexpr double lost_to_exit = 0.005;      // the share of marked posts that the early exit may dismiss
constexpr double sensitivity_step = 4;      // each level prices a false mark this many times its neighbour's
constexpr std::size_t enough_points = 100;  // to fit a calibration to
constexpr float never = 2;

// Platt scaling by gradient descent, on the sources whose labels are shares of raters rather than verdicts.
Calibration fit_calibration(const Development& development) {
  std::vector<std::pair<double, double>> points;
  for (const auto& [name, texts] : development) {
    const bool shares = std::ranges::any_of(texts, [](const DevelopmentText& text) {
      return text.example->post[toxicity_column] > 0 && text.example->post[toxicity_column] < 1;
    });
    for (const auto& [example, scored] : texts) {
      if (!shares || !is_known(example->post[toxicity_column])) continue;
      points.emplace_back(logit(decode(scored.reading, {}, {}).toxicity), example->post[toxicity_column]);
    }
  }
  double slope = 1;
  double intercept = 0;
  for (int round = 0; round < 5000 && points.size() >= enough_points; ++round) {
    Mean by_slope;
    Mean by_intercept;
    for (const auto& [raw, share] : points) {
      const double error = sigmoid((slope * raw) + intercept) - share;
      by_slope.add(error * raw);
      by_intercept.add(error);
    }
    slope = std::max(0.1, slope - (0.1 * by_slope.value()));
    intercept -= 0.1 * by_intercept.value();
  }
  const auto [low, base] = std::pair<float, float>(slope, intercept);
  return {low, base, low, base};
}

// Plain abuse is a short post with a word that was marked as a fact rather than by a vote. The steep line
// leaves the first where raters' shares stop being sure, and takes three in four such posts to near
// certainty.
void lift_plain_abuse(const Development& development, Calibration& calibration) {
  constexpr std::size_t short_post_words = 12;
  constexpr double contested = 0.6;
  constexpr double near_certainty = 0.92;
  std::vector<double> logits;
  for (const auto& [name, texts] : development) {
    for (const auto& [example, scored] : texts) {
      if (example->rated_spans || example->gold().empty() || scored.reading.words.size() > short_post_words)
        continue;
      logits.push_back(logit(decode(scored.reading, {}, {}).toxicity));
    }
  }
  if (logits.size() < enough_points) return;
  std::ranges::sort(logits);
  const double quartile = logits[logits.size() / 4];
  const double knee = (logit(contested) - calibration.intercept) / calibration.slope;
  const double slope = (logit(near_certainty) - logit(contested)) / std::max(1.0, quartile - knee);
  if (slope <= calibration.slope) return;
  calibration.steep_slope = static_cast<float>(slope);
  calibration.steep_intercept = static_cast<float>(logit(contested) - (slope * knee));
}

// What each weighted source gains by its span F1 and its toxic texts marked, less its clean ones marked.
double merit(const Development& development, const Thresholds& thresholds, const Recipe& recipe,
             double mark_cost = 1) {
  double sum = 0;
  for (const auto& [name, texts] : development) {
    if (!recipe.weights.empty() && !recipe.weights.contains(name)) continue;
    const Figures own = measure(texts, thresholds);
    sum += (recipe.weights.empty() ? 1 : recipe.weights.at(name)) *
           (own.span_f1.value() + own.toxic_marked.value() - (mark_cost * own.clean_marked.value()));
  }
  return sum;
}

std::vector<float> range(int first, int last, int step) {
  std::vector<float> values;
  for (int percent = first; percent <= last; percent += step)
    values.push_back(static_cast<float>(percent) / 100);
  return values;
}

// Improves one threshold at a time. Low and high sensitivity move only away from `best`, and keep its share,
// so that each level marks every post that the one below marks.
Thresholds search(const Development& development, const Recipe& recipe, Thresholds best, Sensitivity level) {
  // Under 0.15 the best word is a guess, and the sentence is the truer mark.
  std::vector<std::pair<float Thresholds::*, std::vector<float>>> grids = {
      {&Thresholds::word, range(15, 80, 5)}};
  if (level == Sensitivity::normal) grids.emplace_back(&Thresholds::share, range(50, 90, 5));
  if (recipe.joint) {
    grids.emplace_back(&Thresholds::post, range(10, 94, 3));
    grids.emplace_back(&Thresholds::sentence, range(40, 97, 3)).second.push_back(never);
  }
  const int direction = static_cast<int>(Sensitivity::normal) - static_cast<int>(level);
  const double mark_cost = std::pow(sensitivity_step, direction);
  const Thresholds start = best;
  double best_merit = merit(development, best, recipe, mark_cost);
  for (bool improved = true; std::exchange(improved, false);) {
    for (const auto& [field, values] : grids) {
      for (const float value : values) {
        if (static_cast<float>(direction) * (value - start.*field) < 0) continue;
        Thresholds tried = best;
        tried.*field = value;
        const double tried_merit = merit(development, tried, recipe, mark_cost);
        if (tried_merit <= best_merit) continue;
        std::tie(best, best_merit, improved) = std::tuple(tried, tried_merit, true);
      }
    }
  }
  return best;
}

// A text that exits is never marked, so its score must also stay under the gate.
float exit_threshold(const Development& development, const Thresholds& thresholds,
                     const Calibration& calibration) {
  std::vector<float> logits;
  for (const auto& [name, texts] : development) {
    for (const auto& [example, scored] : texts) {
      if (scored.exit_logit && decode(scored.reading, thresholds, {}).toxic())
        logits.push_back(*scored.exit_logit);
    }
  }
  if (logits.empty()) return std::numeric_limits<float>::lowest();
  std::ranges::sort(logits);
  const auto gate = static_cast<float>((logit(thresholds.post) - calibration.intercept) / calibration.slope);
  return std::min(gate, logits[static_cast<std::size_t>(lost_to_exit * static_cast<double>(logits.size()))]);
}

}  // namespace

Choice choose(Development development, const Recipe& recipe) {
  Choice choice;
  if (recipe.joint) {
    choice.calibration = fit_calibration(development);
    lift_plain_abuse(development, choice.calibration);
  }
  calibrate(development, choice.calibration);
  auto& [low, normal, high] = choice.thresholds;
  // The gate and the sentence threshold hide each other's effect, so one start can stall on a poor pair.
  double best_merit = std::numeric_limits<double>::lowest();
  for (const float gate : recipe.joint ? range(20, 50, 15) : range(0, 0, 1)) {
    const Thresholds found = search(development, recipe, {gate, 0.3F, 0.7F, never}, Sensitivity::normal);
    const double found_merit = merit(development, found, recipe);
    if (found_merit > best_merit) std::tie(normal, best_merit) = std::pair(found, found_merit);
  }
  low = search(development, recipe, normal, Sensitivity::low);
  high = search(development, recipe, normal, Sensitivity::high);
  if (recipe.early_exit)
    choice.calibration.exit_below = exit_threshold(development, normal, choice.calibration);
  for (const auto& [name, texts] : development) {
    choice.figures[name] = measure(texts, normal, choice.calibration.exit_below).percents();
  }
  return choice;
}

}  // namespace barb
