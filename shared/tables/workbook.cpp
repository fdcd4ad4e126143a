#include "shared/tables/workbook.hpp"

#include <charconv>
#include <chrono>
#include <cmath>
#include <format>
#include <map>

#include "shared/error.hpp"
#include "shared/text/unicode.hpp"

namespace barb {
namespace {

template <typename Number>
std::optional<Number> to_number(std::string_view text, auto... base) {
  Number number{};
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
  if (problem != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

// Excel writes the characters that XML forbids as _x000D_.
std::string unescape(std::string_view text) {
  constexpr std::size_t escape_size = 7;
  std::string plain;
  for (auto at = text.find("_x"); at != std::string_view::npos; at = text.find("_x")) {
    const bool whole = at + escape_size <= text.size() && text[at + escape_size - 1] == '_';
    const auto code = whole ? to_number<std::uint16_t>(text.substr(at + 2, 4), 16) : std::nullopt;
    const bool character = code && (*code < 0xD800 || *code > 0xDFFF);
    plain += text.substr(0, character ? at : at + 1);
    if (character) append_utf8(plain, *code);
    text.remove_prefix(at + (character ? escape_size : 1));
  }
  return plain += text;
}

// The value, or the runs of text, up to the closing `element`; formulas and phonetic guides are left out.
std::string read_content(XmlPart& part, std::string_view element) {
  std::string content;
  bool wanted = false;
  bool phonetic = false;
  for (auto event = part.next(); event && !event->closes(element); event = part.next()) {
    if (event->kind == XmlEvent::Kind::text) {
      if (wanted && !phonetic) content += event->value;
      if (content.size() > max_row_bytes) throw Error("a cell is over the limit of 16 MiB");
      continue;
    }
    wanted = event->opens("t") || event->opens("v");
    if (event->value == "rPh") phonetic = event->opens("rPh");
  }
  return unescape(content);
}

void read_sheets(Workbook& book) {
  std::map<std::string, std::string> parts;
  XmlPart links(book.path, "xl/_rels/workbook.xml.rels");
  while (const auto event = links.next()) {
    if (!event->opens("Relationship")) continue;
    const auto target = event->attribute("Target");
    parts[event->attribute("Id")] = target.starts_with('/') ? target.substr(1) : "xl/" + target;
  }
  XmlPart index(book.path, "xl/workbook.xml");
  while (const auto event = index.next()) {
    if (event->opens("workbookPr")) {
      book.dates_from_1904 = event->attribute("date1904") == "1" || event->attribute("date1904") == "true";
    } else if (event->opens("sheet")) {
      const bool hidden = !event->attribute("state").empty() && event->attribute("state") != "visible";
      book.sheets.push_back({event->attribute("name"), parts[event->attribute("id")], hidden});
    }
  }
  if (book.sheets.empty()) throw Error("is a zip archive, but not an .xlsx workbook");
}

void read_strings(Workbook& book) {
  constexpr std::size_t most_bytes = std::size_t{1} << 30U;
  std::size_t bytes = 0;
  XmlPart part(book.path, "xl/sharedStrings.xml");
  while (const auto event = part.next()) {
    if (!event->opens("si")) continue;
    bytes += book.strings.emplace_back(read_content(part, "si")).size() + sizeof(std::string);
    if (bytes > most_bytes) throw Error("the workbook holds over 1 GiB of text; save it as CSV");
  }
}

// Whether a number format shows days or years, outside its quoted text and its [Red] colours.
bool shows_date(std::string_view format) {
  char closing = 0;
  for (const char letter : format) {
    if (closing != 0) {
      if (letter == closing) closing = 0;
    } else if (letter == '"' || letter == '[') {
      closing = letter == '[' ? ']' : '"';
    } else if (to_ascii_lower(letter) == 'd' || to_ascii_lower(letter) == 'y') {
      return true;
    }
  }
  return false;
}

void read_styles(Workbook& book) {
  std::map<std::string, bool> is_date = {
      {"14", true}, {"15", true}, {"16", true}, {"17", true}, {"22", true}};
  bool in_cell_styles = false;
  XmlPart part(book.path, "xl/styles.xml");
  while (const auto event = part.next()) {
    if (event->opens("numFmt"))
      is_date[event->attribute("numFmtId")] = shows_date(event->attribute("formatCode"));
    if (event->opens("cellXfs") || event->closes("cellXfs")) in_cell_styles = event->opens("cellXfs");
    if (in_cell_styles && event->opens("xf"))
      book.style_is_date.push_back(is_date[event->attribute("numFmtId")]);
  }
}

std::string format_date(double days, bool from_1904) {
  using namespace std::chrono;
  const sys_days epoch = from_1904 ? 1904y / 1 / 1 : 1899y / 12 / 30;
  const auto time = epoch + seconds(std::llround(days * 86400));
  return days == std::floor(days) ? std::format("{:%F}", time) : std::format("{:%F %T}", time);
}

// "AB12" is in column 27, counted from 0.
std::size_t column_of(std::string_view reference, std::size_t otherwise) {
  constexpr std::size_t most_columns = 16384;
  std::size_t column = 0;
  for (const char letter : reference.substr(0, 4)) {
    if (is_ascii_upper(letter)) column = 26 * column + (letter - 'A' + 1);
  }
  column = column == 0 ? otherwise : column - 1;
  if (column >= most_columns) throw Error("the workbook is damaged: a cell lies past the last column");
  return column;
}

}  // namespace

Workbook::Workbook(const std::filesystem::path& file) : path(file) {
  read_sheets(*this);
  read_strings(*this);
  read_styles(*this);
}

std::string SheetReader::read_cell(const XmlEvent& opening) {
  constexpr double last_day = 2'958'465;  // 9999-12-31
  std::string content = read_content(part_, "c");
  const auto type = opening.attribute("t");
  if (content.empty()) return content;
  if (type == "s") {
    const auto index = to_number<std::size_t>(content);
    if (!index || *index >= book_.strings.size())
      throw Error("the workbook is damaged: a cell's text is missing");
    return book_.strings[*index];
  }
  if (type == "b") return content == "0" ? "FALSE" : "TRUE";
  const auto number = type.empty() || type == "n" ? to_number<double>(content) : std::nullopt;
  if (!number) return content;
  const auto style = to_number<std::size_t>(opening.attribute("s")).value_or(0);
  if (style < book_.style_is_date.size() && book_.style_is_date[style] && *number >= 0 &&
      *number <= last_day) {
    return format_date(*number, book_.dates_from_1904);
  }
  // 0.1 is stored as 0.10000000000000001.
  return content.find('.') == std::string::npos ? content : std::format("{:.15g}", *number);
}

std::optional<Row> SheetReader::next() {
  Row row;
  std::size_t bytes = 0;
  while (const auto event = part_.next()) {
    if (event->opens("row")) {
      row.line = line_ = to_number<std::size_t>(event->attribute("r")).value_or(line_ + 1);
    } else if (event->opens("c")) {
      const auto column = column_of(event->attribute("r"), row.cells.size());
      row.cells.resize(std::max(row.cells.size(), column + 1));
      bytes += (row.cells[column] = read_cell(*event)).size();
      if (bytes > max_row_bytes)
        throw Error(std::format("line {}: the row is over the limit of 16 MiB", line_));
    } else if (event->closes("row")) {
      return row;
    }
  }
  return std::nullopt;
}

}  // namespace barb
