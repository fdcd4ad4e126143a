// A user's own examples, in the forms that docs/command-line.md lists.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

#include "shared/tables/labelled_table.hpp"
#include "trainer/data/example.hpp"

namespace barb {

// Any bad row is an error that names its line.
Examples read_labelled_file(const std::filesystem::path& path, const TableOptions& options = {},
                            const LabelColumns& named = {});

// From a row with "spans" or a "label". Returns nothing for one with neither.
std::optional<Example> labelled_example(const std::string& text, const nlohmann::json& row);

}  // namespace barb
