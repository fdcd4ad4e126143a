#include "shared/tables/records.hpp"

#include <string>
#include <string_view>

namespace barb {
namespace {

class RecordParser {
 public:
  RecordParser(LineReader& lines, std::size_t ahead, const Dialect& dialect, std::size_t width)
      : lines_(lines), ahead_(ahead), dialect_(dialect), width_(width), first_(*lines.peek(ahead)) {}

  // Fails when a quote that was open at the end of a line leads to no well-formed record.
  std::optional<Record> parse(bool across_lines) {
    across_lines_ = across_lines;
    record_ = {.row = {.line = first_.number, .error = first_.error}};
    line_ = &first_;
    rest_ = first_.text;
    while (true) {
      if (!read_cell()) return std::nullopt;
      if (record_.lines > 1 && record_.row.cells.size() > width_ && !is_blank(record_.row.cells.back())) {
        return std::nullopt;
      }
      if (rest_.empty()) return std::move(record_);
      rest_.remove_prefix(1);
      if (dialect_.spaced && rest_.starts_with(' ')) rest_.remove_prefix(1);
    }
  }

 private:
  bool read_cell() {
    auto& cell = record_.row.cells.emplace_back();
    const std::string_view start = rest_;
    const std::size_t lines = record_.lines;
    if (dialect_.quoted && rest_.starts_with('"')) {
      const bool closed = read_quoted(cell);
      const auto after = rest_.substr(0, rest_.find(dialect_.separator));
      if (closed && is_blank(after)) {
        rest_.remove_prefix(after.size());
        return true;
      }
      if (record_.lines > lines || (!closed && across_lines_)) return false;
      // Tab-separated files are often written with no quoting at all.
      if (!closed && dialect_.separator != '\t') record_.row.error = "a quoted cell is never closed";
    }
    // As in `"Hello" she said`, quotes that do not enclose the cell are part of it.
    cell = start.substr(0, start.find(dialect_.separator));
    rest_ = start.substr(cell.size());
    return true;
  }

  // Reads past the closing quote, and says whether there was one.
  bool read_quoted(std::string& cell) {
    rest_.remove_prefix(1);
    while (true) {
      const auto quote = rest_.find('"');
      cell += rest_.substr(0, quote);
      if (quote == std::string_view::npos) {
        cell += line_->end;
        if (!across_lines_ || !advance_line()) return false;
        continue;
      }
      rest_.remove_prefix(quote + 1);
      if (!rest_.starts_with('"')) return true;
      cell += '"';
      rest_.remove_prefix(1);
    }
  }

  bool advance_line() {
    held_bytes_ += line_->text.size() + sizeof(Line);
    if (held_bytes_ > max_row_bytes) return false;
    const Line* next = lines_.peek(ahead_ + record_.lines);
    if (next == nullptr) return false;
    ++record_.lines;
    line_ = next;
    rest_ = next->text;
    if (!next->error.empty()) record_.row.error = next->error;
    return true;
  }

  LineReader& lines_;
  std::size_t ahead_;
  const Dialect& dialect_;
  std::size_t width_;
  const Line& first_;
  const Line* line_ = nullptr;
  std::string_view rest_;
  std::size_t held_bytes_ = 0;
  bool across_lines_ = true;
  Record record_;
};

}  // namespace

std::optional<Record> peek_record(LineReader& lines, std::size_t ahead, const Dialect& dialect,
                                  std::size_t width) {
  if (lines.peek(ahead) == nullptr) return std::nullopt;
  RecordParser parser(lines, ahead, dialect, width);
  auto record = parser.parse(true);
  return record ? record : parser.parse(false);
}

}  // namespace barb
