// Post-level labels as people write them.
#pragma once

#include <string_view>

namespace barb {

// A number from 0 to 1, or a word such as "yes", "toxic" or "clean". Refuses anything else.
float parse_post_label(std::string_view cell);

// "clean", "Not toxic" and the like.
bool is_clean_word(std::string_view label);

}  // namespace barb
