#include "shared/tables/json_rows.hpp"

#include <format>
#include <nlohmann/json.hpp>

#include "shared/error.hpp"
#include "shared/tables/json_shape.hpp"

namespace barb {
namespace {

class JsonLines final : public JsonRows {
 public:
  explicit JsonLines(LineReader lines) : lines_(std::move(lines)) {}
  [[nodiscard]] std::optional<double> progress() const override { return lines_.progress(); }

 private:
  std::optional<Row> next_object() override {
    while (auto line = lines_.next()) {
      if (line->error.empty() && is_blank(line->text)) continue;
      return Row{.line = line->number, .error = std::move(line->error), .json = std::move(line->text)};
    }
    return std::nullopt;
  }

  LineReader lines_;
};

// Takes one item at a time, so that the array is never in memory.
class JsonArray final : public JsonRows {
 public:
  explicit JsonArray(TextInput input) : input_(std::move(input)) {
    while (take() != '[') {
    }
  }
  [[nodiscard]] std::optional<double> progress() const override { return input_.progress(); }

 private:
  char take() {
    const auto bytes = input_.peek();
    if (bytes.empty()) throw Error(std::format("line {}: the JSON array is cut short", line_));
    input_.skip(1);
    if (bytes[0] == '\n') ++line_;
    return bytes[0];
  }

  Row read_item() {
    Row row;
    JsonShape shape;
    for (char byte = take();; byte = take()) {
      ended_ = byte == ']' && !shape.inside_value();
      if (ended_ || (byte == ',' && !shape.inside_value())) return row;
      shape.feed(byte);
      if (row.json.empty() && is_blank({&byte, 1})) continue;
      if (row.json.empty()) row.line = line_;
      if (row.json.size() == max_row_bytes) {
        throw Error(
            std::format("line {}: the item is over the limit of {} MiB", row.line, max_row_bytes >> 20U));
      }
      row.json += byte;
    }
  }

  std::optional<Row> next_object() override {
    while (!ended_) {
      if (Row row = read_item(); !row.json.empty()) return row;
    }
    while (!input_.peek().empty()) {
      const char byte = take();
      if (!is_blank({&byte, 1}))
        throw Error(std::format("line {}: there is more after the JSON array", line_));
    }
    return std::nullopt;
  }

  TextInput input_;
  std::size_t line_ = 1;
  bool ended_ = false;
};

// A Label Studio task keeps the columns that were imported under "data". Its texts move up to be found.
bool lift_task_data(nlohmann::ordered_json& row) {
  if (!row.contains("annotations") || !row.contains("data") || !row["data"].is_object()) return false;
  const auto data = row["data"];
  for (const auto& [key, value] : data.items()) {
    if (!value.is_string() || row.contains(key)) continue;
    row[key] = value;
    row["data"].erase(key);
  }
  return true;
}

}  // namespace

void check_text(const Row& row, const std::vector<std::string>& columns, std::size_t text_column) {
  if (!row.error.empty()) throw Error(row.error);
  const std::string& text = row.cells[text_column];
  if (row.json.empty() || !(text.empty() || text.starts_with('{') || text.starts_with('['))) return;
  const std::string& name = columns[text_column];
  if (!nlohmann::json::parse(row.json)[name].is_string())
    throw Error(std::format("\"{}\" holds no text", name));
}

std::optional<Row> JsonRows::next() {
  auto row = next_object();
  if (!row) return row;
  try {
    if (row->error.empty()) fill_cells(*row);
  } catch (const Error& error) {
    row->error = error.what();
  } catch (const nlohmann::json::exception& error) {
    row->error = describe_json_error(error);
  }
  if (!row->error.empty()) *row = {.line = row->line, .error = std::move(row->error)};
  return row;
}

void JsonRows::add_column(const std::string& key) {
  // Rows that each bring a key of their own must not make every later row wider without end.
  constexpr std::size_t max_columns = 1024;
  if (columns.size() < max_columns && column_by_key_.try_emplace(key, columns.size()).second)
    columns.push_back(key);
}

void JsonRows::fill_cells(Row& row) {
  constexpr std::size_t max_values = std::size_t{1} << 21U;
  check_json_shape(row.json, max_values);
  auto object = nlohmann::ordered_json::parse(row.json);
  if (object.is_string()) {
    object = {{"text", std::move(object)}};
    row.json = object.dump();
  }
  if (!object.is_object()) throw Error("the row is not a JSON object");
  if (lift_task_data(object)) row.json = object.dump();
  for (const auto& item : object.items()) add_column(item.key());
  row.cells.resize(columns.size());
  for (const auto& [key, value] : object.items()) {
    if (value.is_null() || !column_by_key_.contains(key)) continue;
    row.cells[column_by_key_.at(key)] = value.is_string() ? value.get<std::string>() : value.dump();
  }
}

std::unique_ptr<RowSource> open_json_lines(LineReader lines) {
  return std::make_unique<JsonLines>(std::move(lines));
}

std::unique_ptr<RowSource> open_json_array(TextInput input) {
  return std::make_unique<JsonArray>(std::move(input));
}

}  // namespace barb
