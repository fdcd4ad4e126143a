// A table of posts with gold labels, as `barb evaluate` and `barb-train tune` read it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "shared/tables/label_cells.hpp"
#include "shared/tables/table_reader.hpp"

namespace barb {

// The user's names for them. Left empty, the usual names are tried.
struct LabelColumns {
  std::string label;
  std::string spans;
};

struct LabelledRow : Row {
  std::string text;
  Labels labels;
  bool undecided = false;       // an export's row that nobody labelled; it has an error too
  bool one_of_several = false;  // its form holds one span a row, so the next row may add another
};

class LabelledTable {
 public:
  LabelledTable(TableReader& table, LabelColumns named);

  // A row with no label, or one that cannot be right, has an error.
  std::optional<LabelledRow> next();

 private:
  using Places = std::vector<std::size_t>;  // of columns, in order of preference

  void find_columns();
  void require_columns() const;
  std::optional<LabelledRow> read_row();
  void read_labels(LabelledRow& row);

  TableReader& table_;
  LabelColumns named_;
  std::size_t text_column_;
  std::size_t known_columns_ = 0;
  Places label_, lists_, phrases_, start_, end_, version_, task_, annotation_id_;
  bool lists_offsets_ = false;
  std::optional<LabelledRow> ahead_;
};

}  // namespace barb
