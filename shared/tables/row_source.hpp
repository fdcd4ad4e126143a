#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "shared/tables/line_reader.hpp"
#include "shared/tables/table_reader.hpp"

namespace barb {

// One file format. Its errors leave out the file's name, which TableReader adds.
class RowSource {
 public:
  virtual ~RowSource() = default;
  virtual std::optional<Row> next() = 0;
  [[nodiscard]] virtual std::optional<double> progress() const = 0;
  [[nodiscard]] virtual bool columns_may_grow() const { return false; }

  std::vector<std::string> columns;
};

// CSV and its kin. Unless `certain`, text that does not look like a table is read as one post a line.
std::unique_ptr<RowSource> open_delimited(LineReader lines, const TableOptions& options, bool certain);
std::unique_ptr<RowSource> open_plain_text(LineReader lines);
std::unique_ptr<RowSource> open_json_lines(LineReader lines);
std::unique_ptr<RowSource> open_json_array(TextInput input);
std::unique_ptr<RowSource> open_parquet(const std::filesystem::path& path);
std::unique_ptr<RowSource> open_xlsx(const std::filesystem::path& path, const TableOptions& options);

}  // namespace barb
