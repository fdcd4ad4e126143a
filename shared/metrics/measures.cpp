#include "shared/metrics/measures.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

namespace barb {
namespace {

struct Ratio {
  double above = 0;
  double below = 0;

  void add(double times, double numerator, double denominator = 1) {
    above += times * numerator;
    below += times * denominator;
  }
};

using Ratios = std::array<Ratio, measure_names.size()>;

// The chance that a toxic post outscores a clean one.
Ratio count_ordered_pairs(std::span<const Outcome> by_score, std::span<const std::uint32_t> times) {
  double pairs = 0;
  double all_toxic = 0;
  double clean_below = 0;
  for (std::size_t index = 0; index < by_score.size();) {
    const float score = by_score[index].score;
    double toxic = 0;
    double clean = 0;
    for (; index < by_score.size() && by_score[index].score == score; ++index) {
      if (by_score[index].label) (by_score[index].toxic() ? toxic : clean) += times[index];
    }
    pairs += toxic * (clean_below + clean / 2);
    all_toxic += toxic;
    clean_below += clean;
  }
  return {pairs, all_toxic * clean_below};
}

// Each post counts `times` times, so a resample needs no sorting of its own.
Ratios measure(std::span<const Outcome> by_score, std::span<const std::uint32_t> times) {
  using enum Measure;
  constexpr std::size_t bins = 10;
  Ratios ratios;
  const auto ratio = [&](Measure which) -> Ratio& { return ratios[static_cast<std::size_t>(which)]; };
  std::array<Ratio, bins> gaps;
  for (std::size_t index = 0; index < by_score.size(); ++index) {
    const Outcome& post = by_score[index];
    const double count = times[index];
    const double marked = post.marks > 0 ? 1 : 0;
    if (post.span_f1) ratio(span_f1).add(count, 100 * *post.span_f1);
    if (post.flipped) ratio(swap_flips).add(count, *post.flipped ? 1 : 0);
    if (!post.label) continue;
    gaps[std::min(bins - 1, static_cast<std::size_t>(post.score * bins))].add(count,
                                                                              post.score - *post.label);
    ratio(post.toxic() ? recall : clean_marked).add(count, marked);
    if (post.toxic()) continue;
    ratio(false_marks_per_post).add(count, post.marks);
    ratio(false_marks_per_10k_words).add(count, 1e4 * post.marks, post.words);
  }
  for (const Ratio& gap : gaps) ratio(calibration_error).add(1, std::abs(gap.above), gap.below);
  ratio(auc) = count_ordered_pairs(by_score, times);
  return ratios;
}

double quantile(std::span<const double> sorted, double share) {
  return sorted[std::lround(share * static_cast<double>(sorted.size() - 1))];
}

}  // namespace

Summary summarise(std::span<const Outcome> outcomes, std::size_t resamples) {
  Summary summary{.posts = outcomes.size()};
  for (const Outcome& post : outcomes) {
    summary.toxic += post.toxic() ? 1 : 0;
    summary.clean += post.clean() ? 1 : 0;
    summary.swapped += post.flipped ? 1 : 0;
    summary.unsupported += post.supported ? 0 : 1;
  }
  std::vector<Outcome> by_score(outcomes.begin(), outcomes.end());
  std::ranges::stable_sort(by_score, {}, &Outcome::score);
  std::vector<std::uint32_t> times(by_score.size(), 1);
  const Ratios whole = measure(by_score, times);

  // The standard fixes this engine's numbers, and not those of its distributions.
  std::mt19937_64 random(1);
  std::array<std::vector<double>, measure_names.size()> draws;
  for (std::size_t resample = 0; resample < resamples; ++resample) {
    std::ranges::fill(times, 0);
    for (std::size_t pick = 0; pick < times.size(); ++pick) ++times[random() % times.size()];
    const Ratios ratios = measure(by_score, times);
    for (std::size_t index = 0; index < ratios.size(); ++index) {
      if (ratios[index].below > 0) draws[index].push_back(ratios[index].above / ratios[index].below);
    }
  }
  for (std::size_t index = 0; index < whole.size(); ++index) {
    if (whole[index].below == 0) continue;
    const double value = whole[index].above / whole[index].below;
    if (draws[index].empty()) draws[index].push_back(value);
    std::ranges::sort(draws[index]);
    summary.estimates[index] = {value, quantile(draws[index], 0.025), quantile(draws[index], 0.975)};
  }
  return summary;
}

}  // namespace barb
