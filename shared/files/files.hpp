// Whole-file plumbing for the two native programs. The portable core never links this.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace barb {

std::string read_file(const std::filesystem::path& path);

// `make` creates a file or folder at the path that it is handed, which then takes `path`'s place by rename.
void create_atomically(const std::filesystem::path& path,
                       const std::function<void(const std::filesystem::path&)>& make);

// Appears whole or not at all.
void write_file(const std::filesystem::path& path, std::string_view bytes);

// Lower-case hexadecimal.
std::string sha256(std::string_view bytes);

}  // namespace barb
