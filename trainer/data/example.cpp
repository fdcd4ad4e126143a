#include "trainer/data/example.hpp"

#include <algorithm>

namespace barb {

std::vector<ByteSpan> Example::gold() const {
  std::vector<ByteSpan> marked;
  if (!spans) return marked;
  for (const LabelledSpan& span : *spans) {
    if (span.targets[toxicity_column] > 0.5F) marked.push_back(span.bytes);
  }
  return marked;
}

Example unlabelled_example(std::string text) {
  Example example{std::move(text)};
  example.post[foreign_column] = 0;
  return example;
}

Example clean_example(std::string text, Doubt doubt) {
  return {.text = std::move(text), .post = {}, .spans = std::vector<LabelledSpan>(), .doubt = doubt};
}

Example toxic_example(std::string text) {
  Example example = unlabelled_example(std::move(text));
  example.post[toxicity_column] = 1;
  return example;
}

Example post_example(std::string text, bool toxic) {
  return toxic ? toxic_example(std::move(text)) : clean_example(std::move(text));
}

Example majority_example(std::string text, bool toxic) {
  Example example = post_example(std::move(text), toxic);
  example.by_majority = toxic;
  return example;
}

float worst_word(const std::vector<LabelledSpan>& spans) {
  float worst = 0;
  for (const LabelledSpan& span : spans) worst = std::max(worst, span.targets[toxicity_column]);
  return worst;
}

LabelledSpan toxic_span(ByteSpan bytes) {
  LabelledSpan span{bytes};
  span.targets[toxicity_column] = 1;
  return span;
}

std::vector<LabelledSpan> toxic_spans(const std::vector<ByteSpan>& spans) {
  std::vector<LabelledSpan> labelled(spans.size());
  std::ranges::transform(spans, labelled.begin(), toxic_span);
  return labelled;
}

}  // namespace barb
