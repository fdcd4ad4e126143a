#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/cli/commands.hpp"

namespace barb {

// One row to scan, with all that a worker thread needs to know of its table.
struct Post {
  std::size_t index = 0;
  Row row;
  std::shared_ptr<const std::vector<std::string>> columns;
  std::size_t text_column = 0;
  std::optional<double> progress;

  [[nodiscard]] const std::string& text() const { return row.cells[text_column]; }
  // Throws what is wrong with the row, if anything is.
  void check() const;
  // "line 7: problem", or "text 2: problem" for a text from the command line.
  [[nodiscard]] std::string locate(std::string_view problem) const;
};

// The rows of a table, or the texts of a command line.
class PostReader {
 public:
  explicit PostReader(const FileSettings& settings);
  explicit PostReader(const std::vector<std::string>& texts) : texts_(texts) {}

  std::optional<Post> next();
  [[nodiscard]] const std::vector<std::string>& columns() const { return *columns_; }
  // Null for a command line.
  [[nodiscard]] const TableReader* table() const { return table_.get(); }

 private:
  std::unique_ptr<TableReader> table_;
  std::vector<std::string> texts_;
  std::shared_ptr<const std::vector<std::string>> columns_ =
      std::make_shared<std::vector<std::string>>(1, "text");
  std::size_t text_column_ = 0;
  std::size_t count_ = 0;
};

}  // namespace barb
