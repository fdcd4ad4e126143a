#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "shared/tables/row_source.hpp"

namespace barb {

// Rows that arrive as JSON objects, whose keys are the columns.
class JsonRows : public RowSource {
 public:
  std::optional<Row> next() final;
  [[nodiscard]] bool columns_may_grow() const override { return true; }

 protected:
  // A row with its line, and its `json` or its error.
  virtual std::optional<Row> next_object() = 0;
  void add_column(const std::string& key);

 private:
  void fill_cells(Row& row);

  std::unordered_map<std::string, std::size_t> column_by_key_;
};

// Throws a row's error, or that it lacks its text: such a record must not pass as a clean one.
void check_text(const Row& row, const std::vector<std::string>& columns, std::size_t text_column);

}  // namespace barb
