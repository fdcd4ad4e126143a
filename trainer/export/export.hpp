#pragma once

#include <filesystem>
#include <span>

#include "trainer/model/graph.hpp"

namespace barb {

// Writes finished runs as one bundle, a member each. Replaces a bundle at `out`, but nothing else.
void export_bundle(std::span<const std::filesystem::path> runs, const std::filesystem::path& out,
                   Storage storage);

}  // namespace barb
