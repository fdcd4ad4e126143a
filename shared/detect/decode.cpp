#include "shared/detect/decode.hpp"

#include <algorithm>
#include <set>

#include "shared/text/labels.hpp"
#include "shared/text/unicode.hpp"
#include "shared/text/words.hpp"

namespace barb {
namespace {

constexpr float evidently_foreign = 0.9F;

// A word or a sentence, in the text as the models read it.
using Mark = ScoredWord;

std::size_t category_of(const Scores& scores) {
  return std::ranges::max_element(scores.categories) - scores.categories.begin();
}

// The user may have listed either the disguised spelling or the plain one.
bool is_listed(const std::set<std::string, std::less<>>& list, const ModelText& text, ByteSpan word) {
  return !list.empty() && (list.contains(to_lowercase(word.in(text.view()))) ||
                           list.contains(to_lowercase(text.to_source(word).in(text.source))));
}

// The sentence around a word, within its window.
ByteSpan sentence_around(ByteSpan word, const ScoredWindow& window, std::string_view text) {
  const std::uint32_t start = std::min(window.bytes.start, window.words.front().bytes.start);
  const std::uint32_t end = std::max(window.bytes.end, window.words.back().bytes.end);
  for (const ByteSpan sentence : split_sentences(ByteSpan{start, end}.in(text))) {
    if (start + sentence.end >= word.end)
      return {std::min(word.start, start + sentence.start), start + sentence.end};
  }
  return word;
}

void select_marks(const Reading& reading, const ScoredWindow& window, const Thresholds& thresholds,
                  const DetectOptions& options, std::vector<Mark>& marks) {
  if (window.words.empty() || window.post.toxicity < thresholds.post) return;
  const auto is_wanted = [&](ByteSpan word, const Scores& scores) {
    return !(reading.categorised && options.ignored_categories[category_of(scores)]) &&
           !is_listed(options.allowed_words, reading.text, word);
  };
  const auto& best = *std::ranges::max_element(window.words, {},
                                               [](const ScoredWord& word) { return word.scores.toxicity; });
  if (best.scores.toxicity >= thresholds.word) {
    const float cut = thresholds.share > 0 ? thresholds.share * best.scores.toxicity : thresholds.word;
    for (const ScoredWord& word : window.words) {
      if (word.scores.toxicity >= cut && is_wanted(word.bytes, word.scores)) marks.push_back(word);
    }
  } else if (window.post.toxicity >= thresholds.sentence && is_wanted(best.bytes, window.post)) {
    marks.push_back({sentence_around(best.bytes, window, reading.text.view()), window.post});
  }
}

// Marks that overlap or have only whitespace between them become one span, with their best score and the
// category that they favour together.
std::vector<Span> join_marks(std::vector<Mark> marks, const Reading& reading) {
  for (Mark& mark : marks) mark.bytes = reading.text.to_source(mark.bytes);
  std::ranges::stable_sort(marks, {}, [](const Mark& mark) { return mark.bytes.start; });
  std::vector<ByteSpan> ranges(marks.size());
  std::ranges::transform(marks, ranges.begin(), &Mark::bytes);
  std::vector<Span> spans;
  auto mark = marks.begin();
  for (const ByteSpan range : fill_whitespace(merge_spans(std::move(ranges)), reading.text.source)) {
    Scores joined;
    for (; mark != marks.end() && mark->bytes.start < range.end; ++mark) {
      joined.toxicity = std::max(joined.toxicity, mark->scores.toxicity);
      for (std::size_t index = 0; index < category_names.size(); ++index) {
        joined.categories[index] += mark->scores.toxicity * mark->scores.categories[index];
      }
    }
    spans.push_back(
        {range, joined.toxicity, reading.categorised ? category_names[category_of(joined)] : "toxic"});
  }
  return spans;
}

}  // namespace

Result decode(const Reading& reading, const Thresholds& thresholds, const DetectOptions& options) {
  Result result{.categorised = reading.categorised};
  std::vector<Mark> marks;
  double bytes = 0;
  double foreign_bytes = 0;
  for (const ScoredWindow& window : reading.windows) {
    select_marks(reading, window, thresholds, options, marks);
    result.toxicity = std::max(result.toxicity, window.post.toxicity);
    std::ranges::transform(result.labels, window.post.categories, result.labels.begin(),
                           [](float worst, float score) { return std::max(worst, score); });
    const double size = window.bytes.end - window.bytes.start;
    bytes += size;
    if (window.foreign >= evidently_foreign) foreign_bytes += size;
  }
  for (const ByteSpan word : reading.words) {
    if (is_listed(options.marked_words, reading.text, word)) marks.push_back({word, {.toxicity = 1}});
  }
  result.supported = foreign_bytes <= bytes / 2;
  result.spans = join_marks(std::move(marks), reading);
  return result;
}

}  // namespace barb
