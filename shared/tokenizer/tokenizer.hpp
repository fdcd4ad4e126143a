// Encodes only: marks slice the source, so nothing decodes.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "shared/text/offsets.hpp"

namespace barb {

// Spans ascend. Tokens that share a character overlap, and byte-level BPE gives a token of spaces an empty
// span.
struct Token {
  std::int32_t id = 0;
  ByteSpan span;
};

// Immutable and cheap to copy; any number of threads may share one.
class Tokenizer {
 public:
  // Takes the contents of a Hugging Face tokenizer.json. Refuses a damaged one, and names a stage that it
  // lacks.
  explicit Tokenizer(std::string_view json);

  // `text` is valid UTF-8. Adds no special tokens, and a typed "[SEP]" is ordinary text.
  [[nodiscard]] std::vector<Token> encode(std::string_view text) const;

  // The special tokens around every window, such as [CLS] and [SEP].
  [[nodiscard]] std::int32_t opening_id() const;
  [[nodiscard]] std::int32_t closing_id() const;
  // One more than the highest id.
  [[nodiscard]] std::int32_t vocabulary_size() const;

 private:
  struct Stages;
  std::shared_ptr<const Stages> stages_;
};

}  // namespace barb
