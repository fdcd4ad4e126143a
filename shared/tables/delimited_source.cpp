#include <algorithm>
#include <format>
#include <tuple>

#include "shared/error.hpp"
#include "shared/tables/header.hpp"
#include "shared/tables/records.hpp"
#include "shared/tables/row_source.hpp"

namespace barb {
namespace {

// What the top of the file looks like when it is split on one separator.
struct Layout {
  Dialect dialect;
  std::vector<Row> sample;
  std::vector<std::size_t> lines_through;  // for each row, the lines up to its end
  std::optional<Header> header;

  [[nodiscard]] auto rank() const {
    const Header found = header.value_or(Header{});
    const bool table = found.width > 1;
    const bool even = table && found.agreeing >= found.clashing;
    return std::tuple(found.names_text && table, found.names_text, even, found.agreeing, found.width);
  }
};

Layout try_dialect(LineReader& lines, Dialect dialect, const TableOptions& options) {
  constexpr std::size_t widest_table = 16384;
  Layout layout{.dialect = dialect};
  for (std::size_t ahead = 0; layout.sample.size() < sample_rows;) {
    auto record = peek_record(lines, ahead, dialect, widest_table);
    if (!record) break;
    ahead += record->lines;
    layout.sample.push_back(std::move(record->row));
    layout.lines_through.push_back(ahead);
  }
  layout.header = find_header(layout.sample, options.text_column);
  if (!layout.header || dialect.spaced || !options.columns.empty()) return layout;
  const auto names = std::span(layout.sample[layout.header->index].cells).subspan(1);
  if (names.empty() || !std::ranges::all_of(names, [](const auto& name) { return name.starts_with(' '); })) {
    return layout;
  }
  dialect.spaced = true;
  return try_dialect(lines, dialect, options);
}

Layout find_layout(LineReader& lines, const TableOptions& options) {
  const std::string separators = options.separator ? std::string(1, *options.separator) : ",\t;|";
  std::vector<Layout> layouts;
  for (const char separator : separators) {
    layouts.push_back(try_dialect(lines, {.separator = separator, .quoted = options.quoted}, options));
  }
  return std::move(*std::ranges::max_element(layouts, {}, &Layout::rank));
}

// Posts hold commas too, so text with no telling name must open with a header that every row bears out.
bool looks_like_table(const Layout& layout) {
  if (!layout.header) return false;
  const Header& header = *layout.header;
  const auto& names = layout.sample[header.index].cells;
  if (header.width == 1)
    return header.index == 0 && header.agreeing + header.clashing > 0 && header.names_text;
  if (header.names_text)
    return header.agreeing > header.clashing || (header.clashing == 0 && !layout.dialect.spaced);
  return header.index == 0 && header.agreeing > 0 && header.clashing == 0 && !layout.dialect.spaced &&
         std::ranges::none_of(names,
                              [](const auto& name) { return trim(name).find(' ') != std::string::npos; });
}

class DelimitedSource final : public RowSource {
 public:
  DelimitedSource(LineReader lines, Dialect dialect, std::vector<std::string> names)
      : lines_(std::move(lines)), dialect_(dialect) {
    columns = std::move(names);
    // With one column there is nothing to separate, and a comma is part of the post.
    if (columns.size() == 1) dialect_.separator = '\n';
  }

  std::optional<Row> next() override {
    while (auto record = peek_record(lines_, 0, dialect_, columns.size())) {
      // An empty post in a table of one column is written as "".
      const bool empty = columns.size() == 1 ? is_blank(lines_.peek()->text) : filled_cells(record->row) == 0;
      lines_.drop(record->lines);
      if (empty && record->row.error.empty()) continue;
      fit_to_width(record->row, columns.size());
      return std::move(record->row);
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<double> progress() const override { return lines_.progress(); }

 private:
  LineReader lines_;
  Dialect dialect_;
};

// An empty line is an empty post, so that results line up with the file; those at the end are none.
class PlainTextSource final : public RowSource {
 public:
  explicit PlainTextSource(LineReader lines) : lines_(std::move(lines)) { columns = {"text"}; }

  std::optional<Row> next() override {
    const Line* line = lines_.peek();
    for (; line != nullptr && line->error.empty() && is_blank(line->text); line = lines_.peek())
      lines_.drop(1);
    if (line == nullptr) return std::nullopt;
    if (++given_ < line->number) return Row{.line = given_, .cells = {""}};
    Row row{.line = given_, .cells = {line->text}, .error = line->error};
    lines_.drop(1);
    fit_to_width(row, 1);
    return row;
  }

  [[nodiscard]] std::optional<double> progress() const override { return lines_.progress(); }

 private:
  LineReader lines_;
  std::size_t given_ = 0;
};

}  // namespace

std::unique_ptr<RowSource> open_plain_text(LineReader lines) {
  return std::make_unique<PlainTextSource>(std::move(lines));
}

std::unique_ptr<RowSource> open_delimited(LineReader lines, const TableOptions& options, bool certain) {
  const Layout layout = find_layout(lines, options);
  if (!options.columns.empty()) {
    return std::make_unique<DelimitedSource>(std::move(lines), layout.dialect, options.columns);
  }
  if (!certain && !looks_like_table(layout)) return open_plain_text(std::move(lines));
  if (!layout.header) throw Error("the file is empty");
  const Row& names = layout.sample[layout.header->index];
  if (!names.error.empty()) throw Error(std::format("line {}: {}", names.line, names.error));
  lines.drop(layout.lines_through[layout.header->index]);
  return std::make_unique<DelimitedSource>(std::move(lines), layout.dialect,
                                           column_names(std::span(names.cells).first(layout.header->width)));
}

}  // namespace barb
