#include "shared/detect/job.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>
#include <vector>

#include "tests/fuzz/target.hpp"
#include "tests/shared/text/invariants.hpp"
#include "tests/shared/text/support.hpp"
#include "tests/shared/tokenizer/samples.hpp"

using namespace barb;
using namespace barb::testing;

// One byte that picks the settings and seeds the model's outputs, then the text.
void fuzz(std::string_view input) {
  static const std::vector<Tokenizer> tokenizers = {default_tokenizer(), Tokenizer(bpe_sample().dump()),
                                                    Tokenizer(unigram_sample().dump())};
  if (input.empty()) return;
  const auto settings = static_cast<unsigned char>(input[0]);
  const std::string_view text = input.substr(1);
  const bool categorised = (settings & 1U) != 0;
  Pipeline pipeline{{.undisguise = (settings & 2U) != 0, .window = 16, .overlap = settings % 9U}};
  if (categorised) pipeline.manifest.labels.assign(category_names.begin(), category_names.end());
  pipeline.manifest.thresholds.fill({.post = 0.2F, .word = 0.8F, .share = 0.9F, .sentence = 0.5F});
  pipeline.tokenizers.assign(tokenizers.begin(), tokenizers.begin() + 1 + (settings / 4 % 3));
  pipeline.manifest.members.resize(pipeline.tokenizers.size());
  const DetectOptions options{.allowed_words = {"you"}, .marked_words = {"clown"}};

  std::minstd_rand random(settings);
  const auto logits = [&](std::size_t size) {
    std::vector<float> values(size);
    std::ranges::generate(values, [&] { return static_cast<float>(random() % 9) - 5; });
    return values;
  };
  Job job(pipeline, text, options);
  try {
    while (const auto request = job.next()) {
      ensure(request->ids.size() <= pipeline.manifest.window, "a window fits the model");
      const bool exited = categorised && random() % 8 == 0;
      const auto token_logits = logits(exited ? 0 : request->ids.size() * (categorised ? token_columns : 1));
      job.accept(token_logits, logits(categorised ? post_columns : 0));
    }
  } catch (const Error&) {
    ensure(false, "well-formed outputs are accepted");
  }
  const Result result = job.result();
  check_disjoint(result.byte_spans(), text);
  ensure(is_valid_utf8(to_json(result, text, OffsetUnit::utf16).dump()), "a result can be written");
}
