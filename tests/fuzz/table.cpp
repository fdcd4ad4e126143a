#include <array>
#include <filesystem>
#include <string>

#include "shared/tables/labelled_table.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/scratch_folder.hpp"
#include "tests/shared/text/invariants.hpp"

using namespace barb;

// One byte that picks the file's extension, then the file.
void fuzz(std::string_view input) {
  static const testing::ScratchFolder folder;
  constexpr std::array names = {"t.csv", "t.tsv", "t.jsonl", "t.json", "t.txt", "t.xlsx", "t"};
  if (input.empty()) return;
  TableReader reader(
      folder.write(names[static_cast<unsigned char>(input[0]) % names.size()], input.substr(1)));
  if (input.size() % 2 == 0) {
    LabelledTable labelled(reader, {});
    while (const auto row = labelled.next()) {
      if (row->labels.spans) testing::check_disjoint(*row->labels.spans, row->text);
    }
  }
  while (const auto row = reader.next()) {
    testing::ensure(row->cells.size() <= reader.columns().size(), "each cell has a column");
    testing::ensure(row->error.empty() || row->cells.empty(), "a bad row has no cells");
    for (const std::string& cell : row->cells) testing::ensure(is_valid_utf8(cell), "cells are UTF-8");
  }
}
