#pragma once

#include <array>
#include <cstddef>
#include <nlohmann/json_fwd.hpp>
#include <string_view>
#include <vector>

#include "shared/bundle/manifest.hpp"
#include "shared/text/offsets.hpp"

namespace barb {

using CategoryScores = std::array<float, category_names.size()>;

struct Span {
  ByteSpan bytes;
  float score = 0;
  std::string_view label;  // one of category_names, or "toxic" from a bundle that scores none
};

struct Result {
  float toxicity = 0;
  bool supported = true;
  bool categorised = true;  // false leaves "labels" empty
  CategoryScores labels{};
  std::vector<Span> spans;  // sorted and disjoint

  [[nodiscard]] bool toxic() const { return !spans.empty(); }
  [[nodiscard]] std::vector<ByteSpan> byte_spans() const;
};

// The public result object, the same in every interface.
nlohmann::ordered_json to_json(const Result& result, std::string_view text, OffsetUnit unit);

}  // namespace barb
