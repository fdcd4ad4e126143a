// Reads .xlsx cells as text. FreeXL is not used: it drops inline strings, and all but the last run of a cell
// that has mixed formatting, which would pass posts as clean.
#pragma once

#include <cstddef>
#include <deque>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "shared/tables/table_reader.hpp"
#include "shared/tables/xml_part.hpp"

namespace barb {

// What a workbook's sheets share. The format keeps their strings in one table, so that much is in memory.
struct Workbook {
  struct Sheet {
    std::string name;
    std::string part;
    bool hidden = false;
  };

  explicit Workbook(const std::filesystem::path& file);

  std::filesystem::path path;
  std::vector<Sheet> sheets;
  std::deque<std::string> strings;
  std::vector<bool> style_is_date;
  bool dates_from_1904 = false;
};

class SheetReader {
 public:
  SheetReader(const Workbook& book, const Workbook::Sheet& sheet)
      : book_(book), part_(book.path, sheet.part) {}

  // The next row that the sheet stores, as wide as its last cell.
  std::optional<Row> next();
  [[nodiscard]] double progress() const { return part_.progress(); }

 private:
  std::string read_cell(const XmlEvent& opening);

  const Workbook& book_;
  XmlPart part_;
  std::size_t line_ = 0;
};

}  // namespace barb
