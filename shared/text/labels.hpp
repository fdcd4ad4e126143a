// Gold spans as the SemEval task gives them, and HLE-UPC's repairs to gold and to predictions.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "shared/text/offsets.hpp"

namespace barb {

// Reads a list of code-point offsets such as "[3, 4, 5]" into sorted, disjoint spans of `text`.
// Refuses anything else, and an offset past the text's end.
std::vector<ByteSpan> parse_offset_list(std::string_view list, std::string_view text);

// Every code-point offset that sorted, disjoint `spans` cover.
std::vector<std::uint32_t> to_offset_list(std::span<const ByteSpan> spans, std::string_view text);

// Sorts spans, and joins those that overlap or touch.
std::vector<ByteSpan> merge_spans(std::vector<ByteSpan> spans);

// Trims whitespace, drops single characters, then widens to whole alphanumeric runs. In a script without
// spaces, such as Chinese, a character may be a word: it is neither dropped nor widened.
std::vector<ByteSpan> clean_labels(std::span<const ByteSpan> spans, std::string_view text);

// Joins sorted spans that touch or have only whitespace between them.
std::vector<ByteSpan> fill_whitespace(std::span<const ByteSpan> spans, std::string_view text);

}  // namespace barb
