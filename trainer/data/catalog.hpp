#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "shared/tables/table_reader.hpp"

namespace barb {

// The public files of catalog.tsv, each pinned by address and SHA-256. A missing one is downloaded.
class Catalog {
 public:
  using Cells = std::vector<std::string>;

  explicit Catalog(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // The listed files whose names start with `prefix`.
  [[nodiscard]] static std::vector<std::string> files(std::string_view prefix);

  [[nodiscard]] std::string text(const std::string& file) const;
  [[nodiscard]] std::vector<std::string> lines(const std::string& file) const;
  // Each row's cells in the named columns.
  [[nodiscard]] std::vector<Cells> rows(const std::string& file, const std::vector<std::string>& columns,
                                        const TableOptions& options = {}) const;

 private:
  std::filesystem::path folder_;
};

std::vector<std::string> split(std::string_view text, char separator);
// Without their line ends, and without a last empty one.
std::vector<std::string> split_lines(std::string_view text);

}  // namespace barb
