// What must hold for any text. Property tests and fuzzers share these checks, which throw.
#pragma once

#include <cstddef>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "shared/text/disguises.hpp"
#include "shared/text/unicode.hpp"
#include "shared/text/words.hpp"
#include "shared/tokenizer/tokenizer.hpp"

namespace barb::testing {

inline void ensure(bool condition, const char* invariant) {
  if (!condition) throw std::logic_error(invariant);
}

inline void check_slices(ByteSpan span, std::string_view text) {
  ensure(span.start <= span.end && span.end <= text.size(), "a span lies in its text");
  for (const std::size_t edge : {span.start, span.end}) {
    ensure(edge == text.size() || !is_continuation(text[edge]), "a span cuts no character");
  }
}

inline void check_disjoint(std::span<const ByteSpan> spans, std::string_view text) {
  ByteSpan last;
  for (const ByteSpan span : spans) {
    check_slices(span, text);
    ensure(last.end <= span.start && span.start < span.end, "spans are sorted, disjoint and not empty");
    last = span;
  }
}

inline void check_tokens(const Tokenizer& tokenizer, std::string_view text) {
  ByteSpan last;
  for (const Token token : tokenizer.encode(text)) {
    check_slices(token.span, text);
    ensure(token.id >= 0 && token.id < tokenizer.vocabulary_size(), "an id is in the vocabulary");
    ensure(token.span.start >= last.start && token.span.end >= last.end, "tokens ascend");
    last = token.span;
  }
}

inline void check_words(std::string_view text) {
  std::vector<bool> boundaries(text.size() + 1, false);
  for (std::size_t position = 0; position < text.size(); position = grapheme_end(text, position))
    boundaries[position] = true;
  boundaries.back() = true;
  for (const auto& spans : {split_words(text), split_sentences(text)}) {
    check_disjoint(spans, text);
    for (const ByteSpan span : spans)
      ensure(boundaries[span.start] && boundaries[span.end], "a span cuts no grapheme");
  }
}

inline void check_undisguise(const Tokenizer& tokenizer, std::string_view text) {
  const MappedText mapped = undisguise(text, tokenizer);
  ensure(is_valid_utf8(mapped.text), "rewritten text is UTF-8");
  ensure(mapped.sources.size() == mapped.text.size(), "each byte has a source");
  ByteSpan last;
  for (const ByteSpan source : mapped.sources) {
    check_slices(source, text);
    ensure(source.start >= last.start && source.end >= last.end, "sources ascend");
    last = source;
  }
  for (const ByteSpan word : split_words(mapped.text)) {
    ensure(!mapped.to_source(word).in(text).empty(), "a word comes from some text");
  }
}

}  // namespace barb::testing
