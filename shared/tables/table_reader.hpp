#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace barb {

struct TableOptions {
  // Set these for a file of known layout; left alone, they are worked out from the file.
  std::optional<char> separator;
  bool quoted = true;
  std::vector<std::string> columns;  // names for a file that has no header
};

struct Row {
  std::size_t line = 0;            // where the row starts, counted from 1
  std::vector<std::string> cells;  // one per column, valid UTF-8, never trimmed
  std::string error;               // why the row could not be read; `cells` is then empty
};

// Streams a user's table in constant memory. The path "-" is standard input.
class TableReader {
 public:
  explicit TableReader(const std::filesystem::path& path, const TableOptions& options = {});
  ~TableReader();

  [[nodiscard]] const std::vector<std::string>& columns() const;
  // The index of a column, ignoring letter case. The error lists the columns.
  [[nodiscard]] std::size_t column(std::string_view name) const;
  std::optional<Row> next();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace barb
