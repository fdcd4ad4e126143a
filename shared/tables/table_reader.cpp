#include "shared/tables/table_reader.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <map>

#include "shared/error.hpp"
#include "shared/tables/header.hpp"
#include "shared/tables/row_source.hpp"

namespace barb {
namespace {

namespace fs = std::filesystem;

TableFormat format_by_name(const fs::path& path) {
  using enum TableFormat;
  static const std::map<std::string, TableFormat> formats = {
      {".csv", csv},    {".tsv", csv},     {".tab", csv},   {".json", json},
      {".jsonl", json}, {".ndjson", json}, {".xlsx", xlsx}, {".parquet", parquet}};
  const auto extension = column_key(path.extension().string());
  if (extension == ".gz") return format_by_name(path.stem());
  return formats.contains(extension) ? formats.at(extension) : automatic;
}

// The first two bytes that are not white space.
std::string opening_of(TextInput& input) {
  constexpr std::size_t furthest = 4096;
  std::string opening;
  for (std::size_t at = 0; opening.size() < 2 && at < furthest && input.peek(at + 1).size() > at; ++at) {
    opening += trim(input.peek(at + 1).substr(at, 1));
  }
  return opening;
}

std::unique_ptr<RowSource> open_source(const fs::path& path, TableOptions options) {
  using enum TableFormat;
  const bool layout_given = options.separator || !options.columns.empty();
  if (options.format == automatic) options.format = layout_given ? csv : format_by_name(path);
  if (options.format == tsv) options.separator = '\t';

  TextInput input(path, options.encoding);
  const auto opening = opening_of(input);
  if (opening == "PA" && input.peek(5).starts_with("PAR1\x15")) options.format = parquet;
  if (opening == "PK" && input.peek(4).starts_with("PK\3\4")) options.format = xlsx;
  if (options.format == parquet || options.format == xlsx) {
    if (!fs::is_regular_file(path))
      throw Error("Parquet and .xlsx are read from their end, so not from a pipe");
    return options.format == parquet ? open_parquet(path) : open_xlsx(path, options);
  }
  if (opening == "\xD0\xCF")
    throw Error("is an old .xls workbook, or has a password; save it as .xlsx or CSV");
  if (options.format == automatic && (opening == "{\"" || opening == "[{")) options.format = json;
  if (options.format == json && opening.starts_with('[')) return open_json_array(std::move(input));

  LineReader reader(std::move(input));
  if (options.format == json) return open_json_lines(std::move(reader));
  if (options.format == lines) return open_plain_text(std::move(reader));
  return open_delimited(std::move(reader), options,
                        options.format != automatic || !options.text_column.empty());
}

// Runs `action`, and puts the file's name before its error.
auto naming_file(const std::string& name, const auto& action) {
  try {
    return action();
  } catch (const Error& error) {
    throw Error(std::format("{}: {}", name, error.what()));
  }
}

}  // namespace

TableReader::TableReader(const fs::path& path, const TableOptions& options)
    : name_(path == "-" ? "standard input" : path.string()), text_column_(options.text_column) {
  naming_file(name_, [&] {
    source_ = open_source(path, options);
    // JSON shows its columns in its first good row.
    while (source_->columns.empty() && peeked_.size() < sample_rows) {
      auto row = source_->next();
      if (!row) break;
      peeked_.push_back(std::move(*row));
    }
    if (!source_->columns.empty()) return;
    if (peeked_.empty()) throw Error("the file is empty");
    const Row& first = peeked_.front();
    throw Error(
        std::format("line {}: {}", first.line, first.error.empty() ? "the row is empty" : first.error));
  });
}

TableReader::~TableReader() = default;

const std::vector<std::string>& TableReader::columns() const { return source_->columns; }

bool TableReader::columns_may_grow() const { return source_->columns_may_grow(); }

std::string TableReader::list_columns() const {
  constexpr std::size_t most_shown = 30;
  std::string list;
  for (const auto& name : std::span(columns()).first(std::min(columns().size(), most_shown))) {
    list += std::format("{}\"{:.40}\"", list.empty() ? "" : ", ", name);
  }
  return columns().size() > most_shown ? list + "…" : list;
}

std::optional<std::size_t> TableReader::find_column(std::span<const std::string_view> names) const {
  for (const auto name : names) {
    if (const auto found = find_text_name(columns(), name)) return found;
  }
  return std::nullopt;
}

std::size_t TableReader::column(std::string_view name) const {
  if (const auto found = find_column(std::array{name})) return *found;
  throw Error(std::format("{}: no column is named \"{}\"; the columns are {}", name_, name, list_columns()));
}

std::size_t TableReader::text_column() {
  if (const auto named = find_text_name(columns(), text_column_)) return *named;
  std::vector<Row> sample;
  while (sample.size() < sample_rows) {
    auto row = next();
    if (!row) break;
    sample.push_back(std::move(*row));
  }
  peeked_.insert(peeked_.begin(), sample.begin(), sample.end());
  if (!text_column_.empty()) return column(text_column_);
  if (const auto named = find_text_name(columns(), {})) return *named;
  if (const auto prose = find_prose(columns(), sample)) return *prose;
  throw Error(
      std::format("{}: cannot tell which column holds the text; name one of {} with --text-column, "
                  "or give --columns if the file has no header",
                  name_, list_columns()));
}

std::optional<Row> TableReader::next() {
  if (peeked_.empty()) return naming_file(name_, [&] { return source_->next(); });
  Row row = std::move(peeked_.front());
  peeked_.pop_front();
  if (row.error.empty()) row.cells.resize(columns().size());
  return row;
}

std::optional<double> TableReader::progress() const { return source_->progress(); }

}  // namespace barb
