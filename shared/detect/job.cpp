#include "shared/detect/job.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "shared/detect/decode.hpp"
#include "shared/detect/probability.hpp"
#include "shared/detect/windows.hpp"
#include "shared/error.hpp"

namespace barb {
namespace {

void add_scores(Scores& scores, std::span<const float> logits, float weight) {
  scores.toxicity += weight * sigmoid(logits[toxicity_column]);
  for (std::size_t column = first_category_column; column < std::min(logits.size(), token_columns);
       ++column) {
    scores.categories[column - first_category_column] += weight * sigmoid(logits[column]);
  }
}

// A word's scores are the mean of its tokens'. Row 0 of `logits` belongs to the opening token.
void add_word_scores(std::span<ScoredWord> words, std::span<const Token> tokens,
                     std::span<const float> logits, std::size_t columns, float weight) {
  std::size_t first = 0;
  for (ScoredWord& word : words) {
    while (first < tokens.size() && tokens[first].span.end <= word.bytes.start) ++first;
    std::size_t last = first;
    while (last < tokens.size() && tokens[last].span.start < word.bytes.end) ++last;
    for (std::size_t token = first; token < last; ++token) {
      add_scores(word.scores, logits.subspan((token + 1) * columns, columns),
                 weight / static_cast<float>(last - first));
    }
  }
}

void check_output(const std::string& graph, const char* name, std::span<const float> logits,
                  std::size_t size) {
  if (logits.size() != size) {
    throw Error(graph + ": " + name + " has " + std::to_string(logits.size()) + " values, not " +
                std::to_string(size));
  }
  if (!std::ranges::all_of(logits, [](float logit) { return std::isfinite(logit); })) {
    throw Error(graph + ": " + name + " holds a NaN or an infinity");
  }
}

}  // namespace

Job::Job(const Pipeline& pipeline, std::string_view text, const DetectOptions& options)
    : pipeline_(&pipeline), options_(&options), prepared_(prepare(pipeline, text)) {}

std::optional<Request> Job::next() {
  if (finished()) return std::nullopt;
  ids_ = prepared_.ids(*pipeline_, member_, window_);
  return Request{member_, ids_};
}

void Job::accept(std::span<const float> token_logits, std::span<const float> post_logits) {
  if (finished()) throw Error("the job has no window waiting for outputs");
  const auto& members = pipeline_->manifest.members;
  const bool categorised = prepared_.reading.categorised;
  const bool exited = categorised && token_logits.empty();
  const std::size_t columns = categorised ? token_columns : 1;
  const auto tokens = prepared_.tokens(*pipeline_, member_, window_);
  const std::string& graph = members[member_].graph;
  check_output(graph, token_output, token_logits, exited ? 0 : (tokens.size() + 2) * columns);
  check_output(graph, post_output, post_logits, categorised ? post_columns : 0);

  ScoredWindow& window = prepared_.reading.windows[window_];
  const float weight = 1 / static_cast<float>(members.size());
  if (!exited) {
    if (window.words.empty()) {
      for (const ByteSpan word : words_in(prepared_.reading.words, window.bytes))
        window.words.push_back({word});
    }
    add_word_scores(window.words, tokens, token_logits, columns, weight);
  }
  if (categorised) {
    add_scores(window.post, post_logits, weight);
    window.foreign += weight * sigmoid(post_logits[foreign_column]);
  } else {
    for (const ScoredWord& word : window.words) {
      window.post.toxicity = std::max(window.post.toxicity, word.scores.toxicity);
    }
  }
  member_ = (member_ + 1) % members.size();
  if (member_ == 0) ++window_;
}

const Reading& Job::reading() const {
  if (!finished()) throw Error("the job still has windows to read");
  return prepared_.reading;
}

Result Job::result() const {
  const auto level = static_cast<std::size_t>(options_->sensitivity);
  return decode(reading(), pipeline_->manifest.thresholds[level], *options_);
}

}  // namespace barb
