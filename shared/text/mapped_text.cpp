#include "shared/text/mapped_text.hpp"

#include <algorithm>

#include "shared/text/unicode.hpp"

namespace barb {

MappedText MappedText::unchanged(std::string_view source) {
  MappedText mapped{std::string(source), std::vector<ByteSpan>(source.size())};
  const auto size = static_cast<std::uint32_t>(source.size());
  for (std::uint32_t byte = 0; byte < size; ++byte) mapped.sources[byte] = {byte, byte + 1};
  if (is_ascii(source)) return mapped;
  for (std::size_t end = 0; end < size;) {
    const std::size_t start = end;
    if (next_character(source, end) >= 0x80)
      std::fill_n(&mapped.sources[start], end - start, byte_span(start, end));
  }
  return mapped;
}

void MappedText::reserve(std::size_t bytes) {
  text.reserve(bytes);
  sources.reserve(bytes);
}

void MappedText::append(std::string_view bytes, ByteSpan source) {
  text += bytes;
  attribute(source);
}

void MappedText::append_part(const MappedText& other, ByteSpan part) {
  text += part.in(other.text);
  sources.insert(sources.end(), other.sources.data() + part.start, other.sources.data() + part.end);
}

}  // namespace barb
