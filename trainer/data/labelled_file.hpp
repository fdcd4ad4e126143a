// A user's own examples, in the forms that docs/training.md lists.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

#include "shared/tables/table_reader.hpp"
#include "trainer/data/example.hpp"

namespace barb {

// Any bad row is an error that names its line.
Examples read_labelled_file(const std::filesystem::path& path, const TableOptions& options = {});

// `row` maps lower-case column names to values. Returns nothing for a row that says nothing of toxicity.
std::optional<Example> labelled_example(const std::string& text, const nlohmann::json& row);

}  // namespace barb
