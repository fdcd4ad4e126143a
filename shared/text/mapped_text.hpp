#pragma once

#include <string>
#include <vector>

#include "shared/text/offsets.hpp"

namespace barb {

// Rewritten text in which each byte remembers the source character that it came from.
struct MappedText {
  std::string text;
  std::vector<ByteSpan> sources;  // one per byte of `text`

  // `span` is not empty.
  [[nodiscard]] ByteSpan to_source(ByteSpan span) const {
    return {sources[span.start].start, sources[span.end - 1].end};
  }
};

}  // namespace barb
