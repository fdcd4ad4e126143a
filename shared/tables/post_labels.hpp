// Post-level labels as people write them.
#pragma once

#include <array>
#include <string_view>

namespace barb {

// In order of preference: a share of raters says more than a verdict.
inline constexpr auto label_column_names = std::to_array<std::string_view>(
    {"label", "toxicity", "toxic", "is_toxic", "labels", "label_gold", "gold_label", "post_label", "gold",
     "is_hate", "hate", "hateful", "offensive", "is_offensive", "abusive", "subtask_a", "target"});
inline constexpr auto spans_column_names =
    std::to_array<std::string_view>({"spans", "toxic_spans", "index_spans"});

// A number from 0 to 1, or a word such as "yes", "toxic" or "clean". Refuses anything else.
float parse_post_label(std::string_view cell);

}  // namespace barb
