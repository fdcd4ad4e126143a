#pragma once

namespace barb::disguises {

bool is_latin(char32_t character);

// The ASCII letter that a Cyrillic, Greek or phonetic letter resembles, or zero.
char look_alike(char32_t character);

}  // namespace barb::disguises
