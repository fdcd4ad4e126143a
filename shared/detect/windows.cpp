#include "shared/detect/windows.hpp"

#include <algorithm>

namespace barb {
namespace {

// Moves a cut that falls inside a word back to that word's start, if that stays after `limit`.
std::uint32_t between_words(std::span<const ByteSpan> words, std::uint32_t cut, std::uint32_t limit) {
  const auto word = std::ranges::upper_bound(words, cut, {}, &ByteSpan::end);
  return word != words.end() && word->start < cut && word->start > limit ? word->start : cut;
}

}  // namespace

std::span<const Token> tokens_in(std::span<const Token> tokens, ByteSpan window) {
  const auto start = [](const Token& token) { return token.span.start; };
  return {std::ranges::lower_bound(tokens, window.start, {}, start),
          std::ranges::lower_bound(tokens, window.end, {}, start)};
}

std::span<const ByteSpan> words_in(std::span<const ByteSpan> words, ByteSpan window) {
  return {std::ranges::upper_bound(words, window.start, {}, &ByteSpan::end),
          std::ranges::lower_bound(words, window.end, {}, &ByteSpan::start)};
}

std::vector<ByteSpan> plan_windows(std::span<const std::vector<Token>> tokenizations,
                                   std::span<const ByteSpan> words, std::size_t capacity,
                                   std::size_t overlap) {
  std::uint32_t text_end = 0;
  for (const auto& tokens : tokenizations) {
    if (!tokens.empty()) text_end = std::max(text_end, tokens.back().span.end);
  }
  std::vector<ByteSpan> windows;
  for (std::uint32_t start = 0; start < text_end;) {
    std::uint32_t end = text_end;
    for (const auto& tokens : tokenizations) {
      const auto rest = tokens_in(tokens, {start, text_end});
      if (rest.size() > capacity) end = std::min(end, std::max(rest[capacity].span.start, start + 1));
    }
    end = between_words(words, end, start);
    windows.push_back({start, end});
    if (end == text_end) break;

    // Stepping back at most half of what was read keeps the work linear.
    const auto read = tokens_in(tokenizations.front(), windows.back());
    const std::size_t shared = std::min(overlap, read.size() / 2);
    const std::uint32_t next = shared == 0 ? end : read[read.size() - shared].span.start;
    start = next > start ? between_words(words, next, start) : end;
  }
  return windows;
}

}  // namespace barb
