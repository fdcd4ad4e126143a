#include "shared/tables/header.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <map>
#include <ranges>
#include <set>

#include "shared/tables/line_reader.hpp"
#include "shared/text/unicode.hpp"

namespace barb {
namespace {

// In order of preference: a table with both "text" and "post" holds the post's title or number in the second.
constexpr auto text_names = std::to_array<std::string_view>(
    {"text",        "commenttext", "fulltext",  "posttext", "tweettext", "messagetext", "reviewtext",
     "commentbody", "body",        "comment",   "content",  "message",   "tweet",       "post",
     "sentence",    "review",      "utterance", "testcase", "comments",  "texts"});

bool is_number(std::string_view cell) {
  return !is_blank(cell) && trim(cell).find_first_not_of("0123456789.,-") == std::string_view::npos;
}

std::size_t count_words(std::string_view cell) {
  return is_blank(cell) ? 0 : std::ranges::count(trim(cell), ' ') + 1;
}

// The number of cells up to the last that holds something.
std::size_t used_width(const Row& row) {
  auto width = row.cells.size();
  while (width > 0 && is_blank(row.cells[width - 1])) --width;
  return width;
}

bool fits(const Row& row, std::size_t width) { return row.cells.size() >= width && used_width(row) <= width; }

// Titles and export details are narrower than the header below them, or an empty row sets them off.
std::optional<std::size_t> find_named_header(std::span<const Row> sample, std::string_view text_column) {
  std::optional<std::size_t> lone_name;
  std::size_t widest = 0;
  for (std::size_t index = 0; index < sample.size(); ++index) {
    const auto& cells = sample[index].cells;
    const auto filled = filled_cells(sample[index]);
    const bool set_off = index > 0 && filled_cells(sample[index - 1]) == 0;
    if (find_text_name(cells, text_column) && (widest == 0 || std::ranges::none_of(cells, is_number))) {
      if (filled > 1 && (filled > widest || set_off)) return index;
      if (!lone_name && (widest == 0 || set_off)) lone_name = index;  // unless it is a title, "Comments"
    }
    widest = std::max(widest, filled);
  }
  return lone_name;
}

// The first row that is as wide as most, and more than half full.
std::optional<std::size_t> find_full_row(std::span<const Row> sample) {
  std::map<std::size_t, std::size_t> rows_by_width;
  std::size_t most_filled = 0;
  for (const Row& row : sample) {
    if (filled_cells(row) > 0) ++rows_by_width[row.cells.size()];
  }
  if (rows_by_width.empty()) return std::nullopt;
  const auto usual = std::ranges::max_element(rows_by_width, {}, [](const auto& entry) {
                       return std::pair(entry.second, entry.first);
                     })->first;
  for (const Row& row : sample) {
    if (row.cells.size() == usual) most_filled = std::max(most_filled, filled_cells(row));
  }
  const auto is_full = [&](const Row& row) {
    if (row.cells.size() != usual || filled_cells(row) == 0) return false;
    // pandas leaves the name of its index column empty.
    return 2 * (filled_cells(row) + (is_blank(row.cells[0]) ? 1 : 0)) > most_filled;
  };
  return std::ranges::find_if(sample, is_full) - sample.begin();
}

}  // namespace

std::string column_key(std::string_view name) {
  if (!is_valid_utf8(name)) return {};
  std::string key = to_lowercase(trim(name));
  std::erase_if(key, [](char byte) { return byte == ' ' || byte == '_' || byte == '-'; });
  return key;
}

std::size_t filled_cells(const Row& row) {
  return row.cells.size() - std::ranges::count_if(row.cells, is_blank);
}

std::optional<std::size_t> find_text_name(std::span<const std::string> names, std::string_view wanted) {
  if (const auto exact = std::ranges::find(names, wanted); !wanted.empty() && exact != names.end()) {
    return exact - names.begin();
  }
  std::vector<std::string> keys;
  std::ranges::transform(names, std::back_inserter(keys), column_key);
  const std::string wanted_key = column_key(wanted);
  const std::array<std::string_view, 1> only = {wanted_key};
  for (const auto name : wanted.empty() ? std::span<const std::string_view>(text_names) : only) {
    if (const auto found = std::ranges::find(keys, name); found != keys.end()) return found - keys.begin();
  }
  return std::nullopt;
}

std::optional<std::size_t> find_prose(std::span<const std::string> names, std::span<const Row> rows) {
  // A sentence or a number where a name should be is a row of a file that has no header.
  const auto is_data = [](std::string_view name) {
    return is_number(name) || count_words(name) > 2 || name.find_first_of("!?,") != std::string_view::npos;
  };
  if (std::ranges::any_of(names, is_data)) return std::nullopt;
  std::vector<std::size_t> candidates;
  for (std::size_t column = 0; column < names.size(); ++column) {
    const auto is_sentence = [&](const Row& row) {
      return column < row.cells.size() && count_words(row.cells[column]) > 2 &&
             !row.cells[column].starts_with('[');
    };
    if (std::ranges::any_of(rows, is_sentence)) candidates.push_back(column);
  }
  if (candidates.size() != 1 || (names.size() == 1 && count_words(names[0]) > 1)) return std::nullopt;
  return candidates[0];
}

std::optional<Header> find_header(std::span<const Row> sample, std::string_view text_column) {
  const auto named = find_named_header(sample, text_column);
  const auto index = named ? named : find_full_row(sample);
  if (!index) return std::nullopt;
  const Row& names = sample[*index];
  Header header{.index = *index, .names_text = named.has_value(), .width = used_width(names)};
  auto body =
      sample.subspan(*index + 1) | std::views::filter([](const Row& row) { return filled_cells(row) > 0; });
  for (const Row& row : body)
    header.width = std::max(header.width, std::min(used_width(row), names.cells.size()));
  for (const Row& row : body) ++(fits(row, header.width) ? header.agreeing : header.clashing);
  return header;
}

std::vector<std::string> column_names(std::span<const std::string> cells) {
  std::vector<std::string> names;
  std::set<std::string> seen;
  for (const auto& cell : cells) {
    std::string name(trim(cell));
    while (name.empty() || seen.contains(name)) {
      name = std::format("{}_{}", name.empty() ? "column" : name, names.size() + 1);
    }
    seen.insert(name);
    names.push_back(std::move(name));
  }
  return names;
}

void fit_to_width(Row& row, std::size_t width) {
  if (row.error.empty() && !fits(row, width)) {
    row.error = std::format("the row has {} cell{} and the table has {} column{}", row.cells.size(),
                            row.cells.size() == 1 ? "" : "s", width, width == 1 ? "" : "s");
  }
  row.cells.resize(row.error.empty() ? width : 0);
}

}  // namespace barb
