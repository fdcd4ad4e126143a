#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/files/files.hpp"
#include "shared/text/offsets.hpp"
#include "shared/tokenizer/tokenizer.hpp"

namespace barb::testing {

// "you [clown]", from the text and the span of "clown".
inline std::string bracketed(std::string_view text, std::span<const ByteSpan> spans) {
  std::string shown;
  std::size_t copied = 0;
  for (const ByteSpan span : spans) {
    shown.append(text.substr(copied, span.start - copied)).append("[").append(span.in(text)).append("]");
    copied = span.end;
  }
  return shown.append(text.substr(copied));
}

struct Unbracketed {
  std::string text;
  std::vector<ByteSpan> spans;
};

inline Unbracketed unbracket(std::string_view shown) {
  Unbracketed plain;
  for (const char byte : shown) {
    if (byte == '[') {
      plain.spans.push_back(byte_span(plain.text.size(), 0));
    } else if (byte == ']') {
      plain.spans.back() = byte_span(plain.spans.back().start, plain.text.size());
    } else {
      plain.text += byte;
    }
  }
  return plain;
}

inline const Tokenizer& default_tokenizer() {
  static const Tokenizer tokenizer(read_file(BARB_SOURCE_DIR "/models/default/tokenizer.json"));
  return tokenizer;
}

}  // namespace barb::testing
