#include "trainer/data/targets.hpp"

#include <algorithm>

#include "shared/metrics/groups.hpp"
#include "shared/text/labels.hpp"

namespace barb {
namespace {

// Each span is cleaned alone so that it keeps its targets; cleaned spans may then overlap.
std::vector<LabelledSpan> cleaned(const std::vector<LabelledSpan>& spans, std::string_view text) {
  std::vector<LabelledSpan> result;
  for (const LabelledSpan& span : spans) {
    for (const ByteSpan bytes : clean_labels(std::span(&span.bytes, 1), text))
      result.push_back({bytes, span.targets});
  }
  return result;
}

// For each byte, the most toxic span that holds it.
std::vector<const LabelledSpan*> spans_by_byte(const std::vector<LabelledSpan>& spans, std::size_t bytes) {
  std::vector<const LabelledSpan*> holders(bytes);
  for (const LabelledSpan& span : spans) {
    for (auto*& worst : std::span(holders).subspan(span.bytes.start, span.bytes.end - span.bytes.start)) {
      if (worst == nullptr || span.targets[toxicity_column] > worst->targets[toxicity_column]) worst = &span;
    }
  }
  return holders;
}

bool names_group(const Reading& reading, const Token& token) {
  const auto word = std::ranges::upper_bound(reading.words, token.span.start, {}, &ByteSpan::end);
  return word != reading.words.end() && word->start <= token.span.start &&
         is_group_name(word->in(reading.text.view()));
}

// A bare majority is the likeliest share when no word stands out, and a few words of plain abuse convince
// everyone.
float likely_share(const Example& example, std::size_t words) {
  constexpr float least = 0.55F;
  constexpr float typical = 0.75F;
  constexpr float most = 0.97F;
  constexpr std::size_t few_words = 14;
  if (!example.spans) return typical;
  const float worst = worst_word(*example.spans);
  return words <= few_words && worst >= 0.55F ? 1 : std::lerp(least, most, worst);
}

}  // namespace

std::vector<Lesson> make_lessons(const Example& example, const Pipeline& pipeline, const Recipe& recipe) {
  auto spans = example.spans.value_or(std::vector<LabelledSpan>());
  if (recipe.clean_labels) spans = cleaned(spans, example.text);
  const auto holders = spans_by_byte(spans, example.text.size() + 1);
  const Prepared prepared = prepare(pipeline, example.text);
  const Reading& reading = prepared.reading;
  PostTargets post = example.post;
  if (example.by_majority) post[toxicity_column] = likely_share(example, reading.words.size());
  std::vector<Lesson> lessons;
  for (std::size_t window = 0; window < reading.windows.size(); ++window) {
    Lesson lesson{prepared.ids(pipeline, 0, window), post, example.spans.has_value()};
    std::uint32_t position = 0;
    for (const Token& token : prepared.tokens(pipeline, 0, window)) {
      ++position;
      if (token.span.start == token.span.end) continue;
      const LabelledSpan* span = holders[reading.text.to_source(token.span).start];
      // Raters mark the group that an attack names, but the name is not what is toxic.
      if (span == nullptr || (recipe.swap_groups > 0 && names_group(reading, token))) continue;
      lesson.marked.push_back({position, span->targets});
    }
    // One window of a long toxic post need not be toxic.
    if (reading.windows.size() > 1 && !example.clean() && lesson.marked.empty()) {
      std::fill_n(lesson.post.begin(), token_columns, unknown);
    }
    lessons.push_back(std::move(lesson));
  }
  return lessons;
}

}  // namespace barb
