#pragma once

#include <span>
#include <string_view>

#include "shared/text/offsets.hpp"

namespace barb {

// One post's SemEval score, 0 to 1, over code points. Empty gold scores 1 only for an empty prediction.
double span_f1(std::span<const ByteSpan> predicted, std::span<const ByteSpan> gold, std::string_view text);

}  // namespace barb
