#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "shared/text/offsets.hpp"

namespace barb {

// Rewritten text in which each byte remembers the source character that it came from.
struct MappedText {
  std::string text;
  std::vector<ByteSpan> sources;  // one per byte of `text`

  static MappedText unchanged(std::string_view source);

  // An empty span stays empty.
  [[nodiscard]] ByteSpan to_source(ByteSpan span) const {
    if (span.start < span.end) return {sources[span.start].start, sources[span.end - 1].end};
    const std::uint32_t position = span.end == 0 ? 0 : sources[span.end - 1].end;
    return {position, position};
  }

  void reserve(std::size_t bytes);
  void append(std::string_view bytes, ByteSpan source);
  // Copies a part of `other` along with its sources.
  void append_part(const MappedText& other, ByteSpan part);
  // Gives `source` to the bytes that were appended to `text` directly.
  void attribute(ByteSpan source) {
    while (sources.size() < text.size()) sources.push_back(source);
  }
};

}  // namespace barb
