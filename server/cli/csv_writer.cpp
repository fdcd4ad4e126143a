// CSV as Excel wants it: a byte-order mark, so that accents survive, and no cell that runs as a formula.
#include <unistd.h>

#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>

#include "server/cli/console.hpp"
#include "server/cli/escapes.hpp"
#include "server/cli/writer.hpp"

namespace barb {
namespace {

using Cells = std::vector<std::string>;

Cells result_columns() {
  Cells names = {"toxic", "toxicity", "supported"};
  names.insert(names.end(), category_names.begin(), category_names.end());
  names.insert(names.end(), {"toxic_words", "spans", "error"});
  return names;
}

class CsvWriter final : public Writer {
 public:
  CsvWriter(const ScanSettings& settings, const PostReader& posts)
      : settings_(settings),
        input_width_(posts.columns().size()),
        with_late_keys_(posts.table() != nullptr && posts.table()->columns_may_grow()) {
    Cells names = posts.columns();
    if (with_late_keys_) names.emplace_back("other_keys");
    Cells taken = result_columns();
    for (auto& name : names) {
      while (std::ranges::count(taken, name) > 0) name.insert(0, "row_");
      taken.push_back(name);
    }
    std::ranges::copy(result_columns(), std::back_inserter(names));
    width_ = names.size();
    print((on_terminal_ ? "" : "\xEF\xBB\xBF") + join(names));
  }

  [[nodiscard]] std::string render(const Scanned& scanned) const override {
    Cells cells = input_cells(scanned);
    if (scanned.error.empty()) add_result(cells, scanned);
    cells.resize(width_ - 1);
    cells.push_back(scanned.error);
    return join(cells);
  }

 private:
  [[nodiscard]] Cells input_cells(const Scanned& scanned) const {
    const Post& post = scanned.post;
    Cells cells = post.row.cells;
    if (settings_.redact && !cells.empty())
      cells[post.text_column] = scanned.error.empty() ? redacted(scanned) : "";
    nlohmann::ordered_json late_keys;
    for (std::size_t column = input_width_; column < cells.size(); ++column) {
      if (!cells[column].empty()) late_keys[(*post.columns)[column]] = cells[column];
    }
    cells.resize(input_width_);
    if (with_late_keys_) cells.push_back(late_keys.is_null() ? "" : late_keys.dump());
    return cells;
  }

  void add_result(Cells& cells, const Scanned& scanned) const {
    const auto result = to_json(scanned.result, scanned.post.text(), settings_.offsets);
    for (const char* key : {"toxic", "toxicity", "supported"}) cells.push_back(result.at(key).dump());
    for (const auto name : category_names) {
      cells.push_back(scanned.result.categorised ? result.at("labels").at(name).dump() : "");
    }
    std::string words;
    auto pairs = nlohmann::json::array();
    for (const auto& span : result.at("spans")) {
      const auto& text = span.at("text").get_ref<const std::string&>();
      words += std::format("{}{}", words.empty() ? "" : " | ", settings_.redact ? mask(text) : text);
      pairs.push_back({span.at("start").get<std::uint32_t>(), span.at("end").get<std::uint32_t>()});
    }
    cells.insert(cells.end(), {words, pairs.dump()});
  }

  [[nodiscard]] std::string join(const Cells& cells) const {
    std::string line;
    for (const auto& cell : cells) line += escape_for_spreadsheet(cell) + ',';
    line.pop_back();
    return (on_terminal_ ? escape_for_terminal(line) : line) + "\r\n";
  }

  const ScanSettings& settings_;
  std::size_t input_width_;
  bool with_late_keys_;  // the header is printed before a JSON file has shown all its keys
  bool on_terminal_ = ::isatty(STDOUT_FILENO) != 0;
  std::size_t width_ = 0;
};

}  // namespace

std::unique_ptr<Writer> make_csv_writer(const ScanSettings& settings, const PostReader& posts) {
  return std::make_unique<CsvWriter>(settings, posts);
}

}  // namespace barb
