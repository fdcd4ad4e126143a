#include "shared/tables/line_reader.hpp"

#include <algorithm>
#include <format>

#include "shared/tables/table_reader.hpp"
#include "shared/text/unicode.hpp"

namespace barb {

std::string_view trim(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  const auto first = text.find_first_not_of(spaces);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(spaces) + 1 - first);
}

bool is_blank(std::string_view text) { return trim(text).empty(); }

const Line* LineReader::peek(std::size_t ahead) {
  while (peeked_.size() <= ahead) {
    auto line = read();
    if (!line) return nullptr;
    peeked_.push_back(std::move(*line));
  }
  return &peeked_[ahead];
}

void LineReader::drop(std::size_t count) {
  peeked_.erase(peeked_.begin(), peeked_.begin() + static_cast<std::ptrdiff_t>(count));
}

std::optional<Line> LineReader::next() {
  if (peeked_.empty()) return read();
  Line line = std::move(peeked_.front());
  peeked_.pop_front();
  return line;
}

// Moves past the line end that the input is at, if it is at one.
std::string_view LineReader::read_line_end() {
  std::string_view end;
  if (input_.peek().starts_with('\n')) {
    end = "\n";
  } else if (input_.peek(2).starts_with("\r\n")) {
    end = "\r\n";
  } else if (return_ends_lines_) {
    end = "\r";
  }
  input_.skip(end.size());
  return end;
}

std::optional<Line> LineReader::read() {
  if (input_.peek().empty()) return std::nullopt;
  Line line{.number = ++count_};
  while (line.end.empty() && !input_.peek().empty()) {
    const auto bytes = input_.peek();
    const auto is_break = [](char byte) { return byte == '\n' || byte == '\r'; };
    const auto piece = std::string_view(bytes.begin(), std::ranges::find_if(bytes, is_break));
    if (line.text.size() <= max_row_bytes) line.text += piece;
    input_.skip(piece.size());
    if (piece.size() == bytes.size()) continue;
    line.end = read_line_end();
    if (line.end.empty()) {
      if (line.text.size() <= max_row_bytes) line.text += '\r';
      input_.skip(1);
    }
  }
  if (line.number == 1) return_ends_lines_ = line.end == "\r";
  if (line.text.size() > max_row_bytes) {
    line.error = std::format("the row is over the limit of {} MiB", max_row_bytes >> 20U);
    line.text = {};
  } else if (!is_valid_utf8(line.text)) {
    line.error = "the row is not UTF-8; name the file's encoding, as in --encoding windows-1252";
  }
  return line;
}

}  // namespace barb
