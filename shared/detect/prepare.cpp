#include "shared/detect/prepare.hpp"

#include <algorithm>
#include <string>

#include "shared/detect/windows.hpp"
#include "shared/error.hpp"
#include "shared/text/disguises.hpp"
#include "shared/text/unicode.hpp"
#include "shared/text/words.hpp"

namespace barb {
namespace {

std::size_t capacity(const Pipeline& pipeline) { return pipeline.manifest.window - 2; }

}  // namespace

std::span<const Token> Prepared::tokens(const Pipeline& pipeline, std::size_t member,
                                        std::size_t window) const {
  // Only a single character that expands past a whole window can be too long here.
  const auto all = tokens_in(tokenizations[member], reading.windows[window].bytes);
  return all.first(std::min(all.size(), capacity(pipeline)));
}

std::vector<std::int32_t> Prepared::ids(const Pipeline& pipeline, std::size_t member,
                                        std::size_t window) const {
  const auto inner = tokens(pipeline, member, window);
  std::vector<std::int32_t> ids(inner.size() + 2);
  ids.front() = pipeline.tokenizers[member].opening_id();
  std::ranges::transform(inner, ids.begin() + 1, &Token::id);
  ids.back() = pipeline.tokenizers[member].closing_id();
  return ids;
}

Prepared prepare(const Pipeline& pipeline, std::string_view text) {
  if (text.size() > max_text_bytes) {
    throw Error("the text has " + std::to_string(text.size()) + " bytes, over the limit of 1 MiB");
  }
  if (!is_valid_utf8(text)) throw Error("the text is not valid UTF-8");
  const Manifest& manifest = pipeline.manifest;
  Prepared prepared{{.text = {text}, .categorised = !manifest.labels.empty()}};
  Reading& reading = prepared.reading;
  if (manifest.undisguise) reading.text.rewritten = undisguise(text, pipeline.tokenizers.front());
  reading.words = split_words(reading.text.view());
  if (reading.words.empty()) return prepared;
  for (const Tokenizer& tokenizer : pipeline.tokenizers) {
    prepared.tokenizations.push_back(tokenizer.encode(reading.text.view()));
  }
  for (const ByteSpan window :
       plan_windows(prepared.tokenizations, reading.words, capacity(pipeline), manifest.overlap)) {
    reading.windows.push_back({window});
  }
  return prepared;
}

}  // namespace barb
