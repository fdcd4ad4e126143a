#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace barb {

// The recipes, the data catalog and our own examples, built into the program, by their path in trainer/.
const std::map<std::string, std::string_view, std::less<>>& resources();

}  // namespace barb
