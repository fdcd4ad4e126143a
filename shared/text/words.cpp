#include "shared/text/words.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "shared/text/unicode.hpp"

namespace barb {
namespace {

enum class Kind : std::uint8_t { gap, letters, whole_word, apostrophe, invisible, masks };

// Graphemes of one kind. Only a whole word is never more than one.
struct Run {
  Kind kind = Kind::gap;
  ByteSpan span;
};

Kind kind_of(std::string_view grapheme) {
  constexpr std::string_view masks = "*#$%&@!";
  const char32_t first = character_at(grapheme, 0);
  if (grapheme.size() == 1) {
    if (is_ascii_letter(first) || is_ascii_digit(first)) return Kind::letters;
    if (first == ' ') return Kind::gap;
    if (masks.find(grapheme) != std::string_view::npos) return Kind::masks;
  }
  if (is_emoji(first) || is_keycap(grapheme) || is_unspaced(first)) return Kind::whole_word;
  if (is_alphanumeric(first) || is_mark(first)) return Kind::letters;
  if (first == '\'' || first == U'’') return Kind::apostrophe;
  return describe(first).category == Category::format ? Kind::invisible : Kind::gap;
}

Run read_run(std::string_view text, std::size_t start) {
  if (start == text.size()) return {Kind::gap, byte_span(start, start)};
  std::size_t end = grapheme_end(text, start);
  const Kind kind = kind_of(text.substr(start, end - start));
  while (end < text.size() && (kind == Kind::letters || kind == Kind::masks || kind == Kind::invisible)) {
    const std::size_t next = grapheme_end(text, end);
    if (kind_of(text.substr(end, next - end)) != kind) break;
    end = next;
  }
  return {kind, byte_span(start, end)};
}

class WordSplitter {
 public:
  explicit WordSplitter(std::string_view text) : text_(text) {}

  std::vector<ByteSpan> split() && {
    Kind before = Kind::gap;
    for (Run run = read_run(text_, 0); run.span.start < text_.size();) {
      const Run after = read_run(text_, run.span.end);
      if (run.kind == Kind::letters && attached_) {
        words_.back().end = run.span.end;
        attached_ = false;
      } else if (run.kind == Kind::letters || run.kind == Kind::whole_word) {
        words_.push_back(run.span);
      } else if (run.kind == Kind::masks) {
        place_masks(run.span, before == Kind::letters, after.kind == Kind::letters);
      } else if (run.kind != Kind::gap) {
        attached_ = before == Kind::letters && after.kind == Kind::letters;
      } else if (text_[run.span.end - 1] == '\n') {
        emphasis_.reset();
      }
      before = run.kind;
      run = after;
    }
    return std::move(words_);
  }

 private:
  // Stars before a word are part of it, as in "***hole", until as many close them, as in "**so true**".
  struct Emphasis {
    std::size_t word = 0;
    std::uint32_t stars = 0;
  };

  void place_masks(ByteSpan span, bool after_letters, bool before_letters) {
    const std::string_view run = span.in(text_);
    // Exclamation marks mask a letter only among other symbols: "f!@#ing", but not "stop!now" or "f***!".
    const std::string_view masks = run.substr(0, run.find_last_not_of('!') + 1);
    const auto size = static_cast<std::uint32_t>(masks.size());
    const auto stars = static_cast<std::uint32_t>(run.size() - (run.find_last_not_of('*') + 1));
    if (masks.empty()) return;
    if (after_letters && before_letters) {
      attached_ = true;
    } else if (before_letters) {
      if (stars == 0) return;
      emphasis_ = {words_.size(), stars};
      words_.push_back({span.end - stars, span.end});
      attached_ = true;
    } else if (emphasis_ && masks.size() - (masks.find_last_not_of('*') + 1) == emphasis_->stars) {
      words_[emphasis_->word].start += emphasis_->stars;
      emphasis_.reset();
    } else if (after_letters && masks.find_first_not_of('!') + 1 < size) {
      words_.back().end = span.start + size;  // one symbol alone is a footnote, "C#" or "50%"
    }
  }

  std::string_view text_;
  std::vector<ByteSpan> words_;
  bool attached_ = false;  // the letters that come next continue the last word
  std::optional<Emphasis> emphasis_;
};

}  // namespace

std::vector<ByteSpan> split_words(std::string_view text) { return WordSplitter(text).split(); }

}  // namespace barb
