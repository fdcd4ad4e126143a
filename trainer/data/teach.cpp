#include "trainer/data/teach.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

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

TokenTargets targets_of(const Scores& scores, bool categorised) {
  TokenTargets targets = filled<token_columns>(unknown);
  targets[toxicity_column] = scores.toxicity;
  if (categorised) std::ranges::copy(scores.categories, targets.begin() + first_category_column);
  return targets;
}

std::vector<LabelledSpan> scored_words(const Reading& reading) {
  std::vector<LabelledSpan> spans;
  for (const ScoredWindow& window : reading.windows) {
    for (const ScoredWord& word : window.words) {
      const ByteSpan bytes = reading.text.to_source(word.bytes);
      const bool repeated = !spans.empty() && bytes.start < spans.back().bytes.end;
      if (word.scores.toxicity >= faint && !repeated)
        spans.push_back({bytes, targets_of(word.scores, reading.categorised)});
    }
  }
  return spans;
}

bool contradicts(const Opinion& opinion, Doubt doubt) {
  const float worst = worst_word(opinion.words);
  const float toxicity = is_known(opinion.post[toxicity_column]) ? opinion.post[toxicity_column] : worst;
  if (doubt == Doubt::rude_word) return worst >= 0.5F && toxicity >= 0.7F;
  // A fifth of the posts labelled "not hateful" swear, and teachers give a swear word there only about 0.4.
  return worst >= 0.28F || (doubt == Doubt::any_toxicity && toxicity >= 0.5F);
}

TokenTargets mean_of_known(const std::vector<TokenTargets>& all) {
  TokenTargets means{};
  for (std::size_t column = 0; column < means.size(); ++column) {
    float count = 0;
    for (const TokenTargets& targets : all) {
      if (!is_known(targets[column])) continue;
      means[column] += targets[column];
      ++count;
    }
    means[column] = count > 0 ? means[column] / count : unknown;
  }
  return means;
}

}  // namespace

Opinion opinion_of(const Reading& reading) {
  Opinion opinion{.words = scored_words(reading)};
  if (reading.categorised) {
    const Result result = decode(reading, {}, {});
    opinion.post = targets_of({result.toxicity, result.labels}, true);
  }
  return opinion;
}

Opinion mean_opinion(const std::vector<Opinion>& opinions) {
  std::vector<TokenTargets> posts;
  std::set<std::uint32_t> edges;
  for (const Opinion& opinion : opinions) {
    posts.push_back(opinion.post);
    for (const LabelledSpan& word : opinion.words) edges.insert({word.bytes.start, word.bytes.end});
  }
  Opinion mean{mean_of_known(posts)};
  std::uint32_t start = 0;
  for (const std::uint32_t end : edges) {
    std::vector<TokenTargets> votes;
    for (const Opinion& opinion : opinions) {
      const auto word = std::ranges::upper_bound(opinion.words, start, {},
                                                 [](const LabelledSpan& span) { return span.bytes.end; });
      const bool marked = word != opinion.words.end() && word->bytes.start <= start;
      votes.push_back(marked ? word->targets : targets_of({}, false));
    }
    const LabelledSpan span{{start, end}, mean_of_known(votes)};
    if (start < end && span.targets[toxicity_column] > 0) mean.words.push_back(span);
    start = end;
  }
  return mean;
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

std::optional<Example> teach(Example example, const Opinion& opinion) {
  if (example.doubt != Doubt::none && contradicts(opinion, example.doubt)) return std::nullopt;
  example.doubt = Doubt::none;
  if (!example.spans) {
    example.spans = opinion.words;
  } else if (example.by_few_raters()) {
    example.spans = mean_opinion({{.words = *example.spans}, opinion}).words;
  }
  std::ranges::transform(opinion.post, example.post, example.post.begin(),
                         [](float taught, float given) { return is_known(given) ? given : taught; });
  return example;
}

}  // namespace barb
