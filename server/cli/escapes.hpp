// Keeps users' text as text wherever it is written.
#pragma once

#include <string>
#include <string_view>

namespace barb {

// One line in which control codes, direction overrides and bytes that are not UTF-8 are spelled out.
// It spells them as JSON does, so a line of JSON keeps its value.
std::string escape_for_terminal(std::string_view text);

// One CSV cell that a spreadsheet will not run as a formula.
std::string escape_for_spreadsheet(std::string_view text);

std::string escape_for_html(std::string_view text);

}  // namespace barb
