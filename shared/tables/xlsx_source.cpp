#include <algorithm>
#include <format>

#include "shared/error.hpp"
#include "shared/tables/header.hpp"
#include "shared/tables/row_source.hpp"
#include "shared/tables/workbook.hpp"

namespace barb {
namespace {

// The top of a sheet as a CSV export would have it: every row as wide as the widest, and gaps as empty rows.
std::vector<Row> sample_of(const Workbook& book, const Workbook::Sheet& sheet) {
  SheetReader reader(book, sheet);
  std::vector<Row> sample;
  std::size_t width = 0;
  while (sample.size() < sample_rows) {
    auto row = reader.next();
    if (!row) break;
    if (!sample.empty() && row->line > sample.back().line + 1) sample.emplace_back();
    width = std::max(width, row->cells.size());
    sample.push_back(std::move(*row));
  }
  for (Row& row : sample) row.cells.resize(width);
  return sample;
}

// The sheet that was named, else the only one with a text column, else the only one with anything in it.
const Workbook::Sheet& choose_sheet(const Workbook& book, const TableOptions& options) {
  std::vector<const Workbook::Sheet*> filled;
  std::vector<const Workbook::Sheet*> with_text;
  std::string names;
  for (const auto& sheet : book.sheets) {
    if (!options.sheet.empty() && column_key(sheet.name) == column_key(options.sheet)) return sheet;
    names += std::format("{}\"{}\"", names.empty() ? "" : ", ", sheet.name);
    if (sheet.hidden || !options.sheet.empty()) continue;
    const auto header = find_header(sample_of(book, sheet), options.text_column);
    if (header) filled.push_back(&sheet);
    if (header && header->names_text) with_text.push_back(&sheet);
  }
  if (with_text.size() == 1) return *with_text.front();
  if (filled.size() == 1) return *filled.front();
  if (filled.empty() && options.sheet.empty()) throw Error("the file is empty");
  throw Error(std::format("name the sheet to read, one of {}, with --sheet", names));
}

class XlsxSource final : public RowSource {
 public:
  XlsxSource(const std::filesystem::path& path, const TableOptions& options)
      : book_(path), sheet_(choose_sheet(book_, options)), reader_(book_, sheet_) {
    columns = options.columns;
    if (!columns.empty()) return;
    const auto sample = sample_of(book_, sheet_);
    const auto header = find_header(sample, options.text_column);
    if (!header) throw Error("the sheet is empty");
    columns = column_names(std::span(sample[header->index].cells).first(header->width));
    header_line_ = sample[header->index].line;
  }

  std::optional<Row> next() override {
    auto row = reader_.next();
    while (row && (row->line <= header_line_ || filled_cells(*row) == 0)) row = reader_.next();
    if (!row) return row;
    row->cells.resize(std::max(row->cells.size(), columns.size()));
    fit_to_width(*row, columns.size());
    return row;
  }

  [[nodiscard]] std::optional<double> progress() const override { return reader_.progress(); }

 private:
  Workbook book_;
  const Workbook::Sheet& sheet_;
  SheetReader reader_;
  std::size_t header_line_ = 0;
};

}  // namespace

std::unique_ptr<RowSource> open_xlsx(const std::filesystem::path& path, const TableOptions& options) {
  return std::make_unique<XlsxSource>(path, options);
}

}  // namespace barb
