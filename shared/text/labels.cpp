#include "shared/text/labels.hpp"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <string>
#include <system_error>

#include "shared/error.hpp"
#include "shared/text/unicode.hpp"

namespace barb {
namespace {

std::string_view strip_blanks(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::vector<std::uint32_t> read_offsets(std::string_view list) {
  constexpr const char* malformed = "the spans are not a list of character offsets such as [3, 4, 5]";
  list = strip_blanks(list);
  if (!list.starts_with('[') || !list.ends_with(']')) throw Error(malformed);
  list = strip_blanks(list.substr(1, list.size() - 2));
  std::vector<std::uint32_t> offsets;
  for (std::size_t start = 0; !list.empty() && start <= list.size();) {
    const std::size_t comma = std::min(list.find(',', start), list.size());
    const std::string_view number = strip_blanks(list.substr(start, comma - start));
    const auto [end, fault] =
        std::from_chars(number.data(), number.data() + number.size(), offsets.emplace_back());
    if (fault != std::errc() || end != number.data() + number.size()) throw Error(malformed);
    start = comma + 1;
  }
  return offsets;
}

void append_merging(std::vector<ByteSpan>& spans, ByteSpan span) {
  if (spans.empty() || span.start > spans.back().end) {
    spans.push_back(span);
  } else {
    spans.back().end = std::max(spans.back().end, span.end);
  }
}

// Where a run of characters that pass `test` ends, read forwards or backwards up to `limit`.
template <typename Test>
std::uint32_t skip_forwards(std::string_view text, std::size_t position, std::size_t limit, Test test) {
  for (std::size_t next = position; next < limit && test(next_character(text, next));) position = next;
  return static_cast<std::uint32_t>(position);
}

template <typename Test>
std::uint32_t skip_backwards(std::string_view text, std::size_t position, std::size_t limit, Test test) {
  for (std::size_t next = position; next > limit && test(previous_character(text, next));) position = next;
  return static_cast<std::uint32_t>(position);
}

bool continues_word(char32_t character) {
  return (is_alphanumeric(character) && !is_unspaced(character)) || is_mark(character);
}

}  // namespace

std::vector<ByteSpan> parse_offset_list(std::string_view list, std::string_view text) {
  std::vector<std::uint32_t> offsets = read_offsets(list);
  std::ranges::sort(offsets);
  const std::size_t characters = count_characters(text);
  if (!offsets.empty() && offsets.back() >= characters) {
    throw Error("span offset " + std::to_string(offsets.back()) + " is past the end of a text of " +
                std::to_string(characters) + " characters");
  }
  std::vector<ByteSpan> spans;
  OffsetCursor cursor(text, OffsetUnit::codepoints);
  for (const std::uint32_t offset : offsets)
    append_merging(spans, {cursor.to_byte(offset), cursor.to_byte(offset + 1)});
  return spans;
}

std::vector<std::uint32_t> to_offset_list(std::span<const ByteSpan> spans, std::string_view text) {
  std::vector<std::uint32_t> offsets;
  OffsetCursor cursor(text, OffsetUnit::codepoints);
  for (const ByteSpan span : spans) {
    const std::uint32_t start = cursor.from_byte(span.start);
    const std::uint32_t end = cursor.from_byte(span.end);
    for (std::uint32_t offset = start; offset < end; ++offset) offsets.push_back(offset);
  }
  return offsets;
}

std::vector<ByteSpan> merge_spans(std::vector<ByteSpan> spans) {
  std::ranges::sort(spans, {}, &ByteSpan::start);
  std::vector<ByteSpan> merged;
  for (const ByteSpan span : spans) append_merging(merged, span);
  return merged;
}

std::vector<ByteSpan> clean_labels(std::span<const ByteSpan> spans, std::string_view text) {
  std::vector<ByteSpan> cleaned;
  for (ByteSpan span : spans) {
    span.start = skip_forwards(text, span.start, span.end, is_whitespace);
    span.end = skip_backwards(text, span.end, span.start, is_whitespace);
    const std::size_t characters = count_characters(span.in(text));
    if (characters == 0 || (characters == 1 && !is_unspaced(character_at(text, span.start)))) continue;
    // Never reading back over the last span keeps many spans in one long word linear.
    const std::uint32_t covered = cleaned.empty() ? 0 : cleaned.back().end;
    append_merging(cleaned, {skip_backwards(text, span.start, covered, continues_word),
                             skip_forwards(text, std::max(span.end, covered), text.size(), continues_word)});
  }
  return cleaned;
}

std::vector<ByteSpan> fill_whitespace(std::span<const ByteSpan> spans, std::string_view text) {
  std::vector<ByteSpan> filled;
  for (ByteSpan span : spans) {
    if (!filled.empty() && skip_forwards(text, filled.back().end, span.start, is_whitespace) == span.start) {
      span.start = filled.back().end;
    }
    append_merging(filled, span);
  }
  return filled;
}

}  // namespace barb
