#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string_view>

#include "shared/text/offsets.hpp"

namespace barb::tokenizer {

// What a "post_processor" asks for. Barb adds the special tokens itself, around each window.
struct PostProcessor {
  std::int32_t opening_id = 0;
  std::int32_t closing_id = 0;
  bool trim_offsets = false;
  bool keep_first_space = false;

  // Takes the spaces around a byte-level token out of its span.
  [[nodiscard]] ByteSpan trim(ByteSpan span, std::string_view text) const;
};

PostProcessor read_post_processor(const nlohmann::json& settings, std::int32_t vocabulary_size);

}  // namespace barb::tokenizer
