#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "shared/tables/text_input.hpp"

namespace barb {

struct Line {
  std::size_t number = 0;
  std::string text;
  std::string_view end;  // "\n", "\r\n", "\r", or nothing on the last line
  std::string error;     // too long, or not UTF-8
};

bool is_blank(std::string_view text);
std::string_view trim(std::string_view text);

// A lone "\r" ends lines only in a file whose first line it ends. Elsewhere it is part of a post.
class LineReader {
 public:
  explicit LineReader(TextInput input) : input_(std::move(input)) {}

  // The line that is `ahead` lines after the next one; null past the end. Valid until it is dropped.
  const Line* peek(std::size_t ahead = 0);
  // Moves past lines that have been peeked at.
  void drop(std::size_t count);
  std::optional<Line> next();
  [[nodiscard]] std::optional<double> progress() const { return input_.progress(); }

 private:
  std::optional<Line> read();
  std::string_view read_line_end();

  TextInput input_;
  std::deque<Line> peeked_;
  std::size_t count_ = 0;
  bool return_ends_lines_ = true;
};

}  // namespace barb
