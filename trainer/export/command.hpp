// Apart from export.hpp so that the command line compiles without LibTorch's headers.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>

#include "trainer/model/graph.hpp"

namespace barb {

inline const std::map<std::string, Storage> precisions = {
    {"int8", Storage::int8}, {"fp16", Storage::fp16}, {"fp32", Storage::fp32}};

// Writes finished runs as one bundle, a member each. Replaces a bundle at `out`, but nothing else.
void export_runs(std::span<const std::filesystem::path> runs, const std::filesystem::path& out,
                 Storage storage);

}  // namespace barb
