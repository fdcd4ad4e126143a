#include "trainer/data/teach.hpp"

#include <algorithm>

#include "shared/detect/decode.hpp"

namespace barb {
namespace {

// Fainter words count as clean, which keeps the labels small.
constexpr float faint = 0.02F;

TokenTargets targets_of(const Scores& scores) {
  TokenTargets targets = {scores.toxicity};
  std::ranges::copy(scores.categories, targets.begin() + first_category_column);
  return targets;
}

std::vector<LabelledSpan> scored_words(const Reading& reading) {
  std::vector<LabelledSpan> spans;
  for (const ScoredWindow& window : reading.windows) {
    for (const ScoredWord& word : window.words) {
      const ByteSpan bytes = reading.text.to_source(word.bytes);
      const bool repeated = !spans.empty() && bytes.start < spans.back().bytes.end;
      if (word.scores.toxicity >= faint && !repeated) spans.push_back({bytes, targets_of(word.scores)});
    }
  }
  return spans;
}

}  // namespace

bool needs_teacher(const Example& example) {
  return !example.spans || example.doubt != Doubt::none || !is_known(example.post[toxicity_column]);
}

std::optional<Example> teach(Example example, const Reading& reading) {
  if (example.doubt != Doubt::none) {
    constexpr Thresholds rude_word = {.post = 0.9F, .word = 0.5F};
    constexpr Thresholds any_toxicity = {.post = 0.5F, .word = 1, .sentence = 0.5F};
    const bool contradicted =
        decode(reading, example.doubt == Doubt::rude_word ? rude_word : any_toxicity, {}).toxic();
    return contradicted ? std::nullopt : std::optional(std::move(example));
  }
  if (!example.spans) example.spans = scored_words(reading);
  if (reading.categorised) {
    const Result result = decode(reading, {}, {});
    std::ranges::transform(targets_of({result.toxicity, result.labels}), example.post, example.post.begin(),
                           [](float taught, float given) { return is_known(given) ? given : taught; });
  }
  return example;
}

}  // namespace barb
