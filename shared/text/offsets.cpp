#include "shared/text/offsets.hpp"

#include <algorithm>
#include <string>

#include "shared/error.hpp"
#include "shared/text/unicode.hpp"

namespace barb {

OffsetUnit parse_offset_unit(std::string_view name) {
  if (name == "codepoints") return OffsetUnit::codepoints;
  if (name == "utf16") return OffsetUnit::utf16;
  if (name == "bytes") return OffsetUnit::bytes;
  throw Error("unknown offset unit \"" + std::string(name) + "\"; use codepoints, utf16 or bytes");
}

std::uint32_t OffsetCursor::width(std::uint32_t position) const {
  if (unit_ == OffsetUnit::bytes) return 1;
  if (is_continuation(text_[position])) return 0;
  return unit_ == OffsetUnit::utf16 && static_cast<unsigned char>(text_[position]) >= 0xF0 ? 2 : 1;
}

std::uint32_t OffsetCursor::from_byte(std::uint32_t byte) {
  byte = std::min(byte, static_cast<std::uint32_t>(text_.size()));
  while (byte_ > byte) offset_ -= width(--byte_);
  while (byte_ < byte) offset_ += width(byte_++);
  return offset_;
}

std::uint32_t OffsetCursor::to_byte(std::uint32_t offset) {
  while (offset_ > offset) offset_ -= width(--byte_);
  while (byte_ < text_.size() && (offset_ < offset || width(byte_) == 0)) offset_ += width(byte_++);
  return byte_;
}

}  // namespace barb
