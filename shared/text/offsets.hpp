#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace barb {

// Half-open bytes: in "🙄 idiot" the insult is [5, 10).
struct ByteSpan {
  std::uint32_t start = 0;
  std::uint32_t end = 0;

  [[nodiscard]] std::string_view in(std::string_view text) const { return text.substr(start, end - start); }
  friend bool operator==(ByteSpan, ByteSpan) = default;
};

// Texts are far shorter than 4 GiB, so positions in them fit.
constexpr ByteSpan byte_span(std::size_t start, std::size_t end) {
  return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end)};
}

enum class OffsetUnit : std::uint8_t { codepoints, utf16, bytes };

// Reads "codepoints", "utf16" or "bytes".
OffsetUnit parse_offset_unit(std::string_view name);

// Converts between bytes and another unit. Ascending queries cost one pass over the text in all.
class OffsetCursor {
 public:
  OffsetCursor(std::string_view text, OffsetUnit unit) : text_(text), unit_(unit) {}

  std::uint32_t from_byte(std::uint32_t byte);
  // An offset past the end gives the text's size, and one inside a surrogate pair the pair's end.
  std::uint32_t to_byte(std::uint32_t offset);

 private:
  // How much the byte at `position` adds to an offset.
  [[nodiscard]] std::uint32_t width(std::uint32_t position) const;

  std::string_view text_;
  OffsetUnit unit_;
  std::uint32_t byte_ = 0;
  std::uint32_t offset_ = 0;
};

}  // namespace barb
