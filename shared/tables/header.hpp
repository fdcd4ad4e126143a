// Tells a table's header from the titles above it, and its text column from the rest.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/tables/table_reader.hpp"

namespace barb {

// How many rows are looked at before the first is given out.
inline constexpr std::size_t sample_rows = 20;

// "Comment Text " and "comment_text" are the same column.
std::string column_key(std::string_view name);

// How many cells hold something.
std::size_t filled_cells(const Row& row);

// The column called `wanted` or, when that is empty, the one with the most usual name for a text.
std::optional<std::size_t> find_text_name(std::span<const std::string> names, std::string_view wanted);

// The only column whose cells are sentences, under a name that is none.
std::optional<std::size_t> find_prose(std::span<const std::string> names, std::span<const Row> rows);

struct Header {
  std::size_t index = 0;     // among the rows of the sample
  bool names_text = false;   // one of its cells names a text column
  std::size_t width = 0;     // without unnamed columns at the end that hold nothing
  std::size_t agreeing = 0;  // rows below it that fit it
  std::size_t clashing = 0;  // and those that do not
};

// Nothing when every row is empty.
std::optional<Header> find_header(std::span<const Row> sample, std::string_view text_column);

// Trimmed, and told apart where they are empty or repeat.
std::vector<std::string> column_names(std::span<const std::string> cells);

// Gives a row one cell per column, or an error.
void fit_to_width(Row& row, std::size_t width);

}  // namespace barb
