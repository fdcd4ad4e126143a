#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "shared/bundle/manifest.hpp"
#include "shared/detect/reading.hpp"
#include "shared/tokenizer/tokenizer.hpp"

namespace barb {

inline constexpr std::size_t max_text_bytes = std::size_t{1} << 20U;

// A bundle without its graphs. Immutable, so threads may share it.
struct Pipeline {
  Manifest manifest;
  std::vector<Tokenizer> tokenizers;  // one per member
};

// A text cut into windows, none of them scored yet.
struct Prepared {
  Reading reading;
  std::vector<std::vector<Token>> tokenizations;  // one per member

  [[nodiscard]] std::span<const Token> tokens(const Pipeline& pipeline, std::size_t member,
                                              std::size_t window) const;
  // Those tokens between the two special ones.
  [[nodiscard]] std::vector<std::int32_t> ids(const Pipeline& pipeline, std::size_t member,
                                              std::size_t window) const;
};

// Refuses invalid UTF-8 and text over max_text_bytes. The text must outlive the result.
Prepared prepare(const Pipeline& pipeline, std::string_view text);

}  // namespace barb
