#include "trainer/data/teach.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "shared/detect/decode.hpp"
#include "shared/error.hpp"
#include "shared/files/files.hpp"

namespace barb {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ByteSpan, start, end)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LabelledSpan, bytes, targets)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Opinion, post, words)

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

bool contradicts(const Opinion& opinion, Doubt doubt) {
  const bool rude_word = std::ranges::any_of(
      opinion.words, [](const LabelledSpan& word) { return word.targets[toxicity_column] >= 0.5F; });
  const float toxicity = opinion.post[toxicity_column];
  if (!is_known(toxicity)) return rude_word;
  return doubt == Doubt::rude_word ? rude_word && toxicity >= 0.9F : toxicity >= 0.5F;
}

}  // namespace

Opinion opinion_of(const Reading& reading) {
  Opinion opinion{.words = scored_words(reading)};
  if (reading.categorised) {
    const Result result = decode(reading, {}, {});
    opinion.post = targets_of({result.toxicity, result.labels});
  }
  return opinion;
}

Opinions read_opinions(const std::filesystem::path& path) {
  if (!std::filesystem::exists(path)) return {};
  try {
    return nlohmann::json::from_cbor(read_file(path)).get<Opinions>();
  } catch (const nlohmann::json::exception&) {
    throw Error(path.string() + ": is damaged; delete it to label the texts again");
  }
}

void write_opinions(const Opinions& opinions, const std::filesystem::path& path) {
  std::string bytes;
  nlohmann::json::to_cbor(opinions, bytes);
  write_file(path, bytes);
}

bool needs_teacher(const Example& example) {
  return !example.spans || example.doubt != Doubt::none || !is_known(example.post[toxicity_column]);
}

std::optional<Example> teach(Example example, const Opinion& opinion) {
  if (example.doubt != Doubt::none && contradicts(opinion, example.doubt)) return std::nullopt;
  if (!example.spans) example.spans = opinion.words;
  std::ranges::transform(opinion.post, example.post, example.post.begin(),
                         [](float taught, float given) { return is_known(given) ? given : taught; });
  return example;
}

}  // namespace barb
