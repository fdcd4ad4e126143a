#include "server/cli/posts.hpp"

#include <format>
#include <nlohmann/json.hpp>

#include "shared/error.hpp"
#include "shared/text/unicode.hpp"

namespace barb {

void Post::check() const {
  if (!row.error.empty()) throw Error(row.error);
  if (row.json.empty() || !(text().empty() || text().starts_with('{') || text().starts_with('['))) return;
  // A record that lacks its text must not pass as a clean one.
  const auto& name = (*columns)[text_column];
  if (!nlohmann::json::parse(row.json)[name].is_string())
    throw Error(std::format("\"{}\" holds no text", name));
}

std::string Post::locate(std::string_view problem) const {
  if (row.line == 0) return std::format("text {}: {}", index + 1, problem);
  return std::format("line {}: {}", row.line, problem);
}

PostReader::PostReader(const FileSettings& settings)
    : table_(std::make_unique<TableReader>(settings.input, settings.table)),
      text_column_(table_->text_column()) {
  columns_ = std::make_shared<std::vector<std::string>>(table_->columns());
}

std::optional<Post> PostReader::next() {
  if (!table_) {
    if (count_ == texts_.size()) return std::nullopt;
    const auto& text = texts_[count_];
    return Post{count_++, is_valid_utf8(text) ? Row{.cells = {text}} : Row{.error = "the text is not UTF-8"},
                columns_};
  }
  auto row = table_->next();
  if (!row) return std::nullopt;
  if (table_->columns().size() > columns_->size()) {
    columns_ = std::make_shared<std::vector<std::string>>(table_->columns());
  }
  return Post{count_++, std::move(*row), columns_, text_column_, table_->progress()};
}

}  // namespace barb
