#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace barb {

// Room for a text of 1 MiB with every one of its offsets listed beside it.
inline constexpr std::size_t max_row_bytes = std::size_t{16} << 20U;

enum class TableFormat : std::uint8_t { automatic, csv, tsv, json, lines, parquet, xlsx };

struct TableOptions {
  // Set these for a file of known layout; left alone, they are worked out from the file.
  std::optional<char> separator;
  bool quoted = true;
  std::vector<std::string> columns;  // names for a file that has no header
  TableFormat format = TableFormat::automatic;
  std::string text_column;
  std::string sheet;
  std::string encoding;  // an iconv name; empty is UTF-8, or UTF-16 after its byte-order mark
};

struct Row {
  std::size_t line = 0;            // where the row starts, counted from 1
  std::vector<std::string> cells;  // one per column, valid UTF-8, never trimmed
  std::string error;               // why the row could not be read; `cells` is then empty
  std::string json;                // the row as an object, from formats whose values have types
};

class RowSource;

// Streams a user's table in constant memory. The path "-" is standard input.
// Plain text has one column, "text". A JSON value that is no string is given as JSON, and null as "".
class TableReader {
 public:
  explicit TableReader(const std::filesystem::path& path, const TableOptions& options = {});
  ~TableReader();

  // The file as messages call it.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::vector<std::string>& columns() const;
  // JSON has no header, so there the list grows when a row brings a new key.
  [[nodiscard]] bool columns_may_grow() const;
  // For messages: "id", "text".
  [[nodiscard]] std::string list_columns() const;
  // The index of a column, ignoring letter case. The error lists the columns.
  [[nodiscard]] std::size_t column(std::string_view name) const;
  // The first of `names` that the table has.
  [[nodiscard]] std::optional<std::size_t> find_column(std::span<const std::string_view> names) const;
  // The column that the options name, else one with a usual name, else the only one with sentences in it.
  std::size_t text_column();

  std::optional<Row> next();
  // The share of the input read so far; nothing for a pipe.
  [[nodiscard]] std::optional<double> progress() const;

 private:
  std::string name_;
  std::string text_column_;
  std::unique_ptr<RowSource> source_;
  std::deque<Row> peeked_;
};

}  // namespace barb
