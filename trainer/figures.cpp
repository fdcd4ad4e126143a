#include "trainer/figures.hpp"

#include "shared/detect/decode.hpp"
#include "shared/detect/probability.hpp"
#include "shared/metrics/span_f1.hpp"

namespace barb {

std::map<std::string, double> Figures::percents() const {
  std::map<std::string, double> known;
  for (const auto& [name, mean] : {std::pair{"span_f1", span_f1},
                                   {"toxic_marked", toxic_marked},
                                   {"clean_marked", clean_marked},
                                   {"clean_exited", clean_exited}}) {
    if (mean.count > 0) known[name] = 100 * mean.value();
  }
  return known;
}

void calibrate(Development& development, const Calibration& calibration) {
  for (auto& [name, texts] : development) {
    for (DevelopmentText& text : texts) {
      for (ScoredWindow& window : text.scored.reading.windows) {
        window.post.toxicity = static_cast<float>(sigmoid(calibration.apply(logit(window.post.toxicity))));
      }
    }
  }
}

Figures measure(const std::vector<DevelopmentText>& texts, const Thresholds& thresholds, float exit_below) {
  const DetectOptions options;
  Figures figures;
  for (const auto& [example, scored] : texts) {
    const bool exited = scored.exit_logit && *scored.exit_logit < exit_below;
    const Result result = exited ? Result{} : decode(scored.reading, thresholds, options);
    const double marked = result.toxic() ? 1 : 0;
    if (example->rated_spans) {
      figures.span_f1.add(span_f1(result.byte_spans(), example->gold(), example->text));
    } else if (example->toxic()) {
      figures.toxic_marked.add(marked);
    } else if (example->post[toxicity_column] == 0 && example->doubt != Doubt::any_toxicity) {
      figures.clean_marked.add(marked);
      if (scored.exit_logit) figures.clean_exited.add(exited ? 1 : 0);
    }
  }
  return figures;
}

}  // namespace barb
