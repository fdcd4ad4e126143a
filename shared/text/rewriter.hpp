#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include "shared/text/mapped_text.hpp"

namespace barb {

// Edits a mapped text from left to right. The text reads as before until finish(), and is copied only if
// edited.
class Rewriter {
 public:
  explicit Rewriter(MappedText& mapped) : mapped_(&mapped) {}

  // Every new byte maps to all that `span` did. An empty span inserts, and empty bytes delete.
  void replace(ByteSpan span, std::string_view bytes) { replace(span, bytes, mapped_->to_source(span)); }

  void replace(ByteSpan span, std::string_view bytes, ByteSpan source) {
    if (!std::exchange(edited_, true)) output_.reserve(mapped_->text.size() + bytes.size());
    output_.append_part(*mapped_, {copied_, span.start});
    output_.append(bytes, source);
    copied_ = span.end;
  }

  void finish() {
    if (!edited_) return;
    output_.append_part(*mapped_, byte_span(copied_, mapped_->text.size()));
    *mapped_ = std::move(output_);
  }

 private:
  MappedText* mapped_;
  MappedText output_;
  std::uint32_t copied_ = 0;
  bool edited_ = false;
};

}  // namespace barb
