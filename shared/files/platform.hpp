#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>

namespace barb {

// share/barb/NAME beside the folder that holds this program, wherever that was unpacked or linked from.
std::filesystem::path installed_resource(std::string_view name);

// The cores that this process may run on.
std::size_t usable_cores();

}  // namespace barb
