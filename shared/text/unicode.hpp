#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace barb {

bool is_valid_utf8(std::string_view text);
// Reads the character at `position` of valid UTF-8 and moves past it.
char32_t next_character(std::string_view text, std::size_t& position);
void append_utf8(std::string& text, char32_t character);

bool is_whitespace(char32_t character);
bool is_letter(char32_t character);
bool is_alphanumeric(char32_t character);
std::string to_lowercase(std::string_view text);

}  // namespace barb
