#include "server/cli/posts.hpp"

#include <format>

#include "shared/tables/json_rows.hpp"
#include "shared/text/unicode.hpp"

namespace barb {

void Post::check() const { check_text(row, *columns, text_column); }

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
