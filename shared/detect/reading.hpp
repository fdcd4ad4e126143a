// What the models made of a text, before any threshold or user setting is applied.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "shared/detect/result.hpp"
#include "shared/text/mapped_text.hpp"

namespace barb {

// A row of token logits is toxicity, then the categories; post logits add "foreign". A bundle with no
// labels gives only each token's toxicity, and no post logits.
inline constexpr std::size_t toxicity_column = 0;
inline constexpr std::size_t first_category_column = 1;
inline constexpr std::size_t token_columns = first_category_column + category_names.size();
inline constexpr std::size_t foreign_column = token_columns;
inline constexpr std::size_t post_columns = foreign_column + 1;

// The text as the models read it: the source itself, or the source with its disguises undone.
struct ModelText {
  std::string_view source;
  std::optional<MappedText> rewritten;

  [[nodiscard]] std::string_view view() const { return rewritten ? rewritten->text : source; }
  [[nodiscard]] ByteSpan to_source(ByteSpan span) const {
    return rewritten ? rewritten->to_source(span) : span;
  }
};

// Probabilities, averaged over an ensemble's members.
struct Scores {
  float toxicity = 0;
  CategoryScores categories{};
};

struct ScoredWord {
  ByteSpan bytes;
  Scores scores;
};

struct ScoredWindow {
  ByteSpan bytes;
  Scores post;
  float foreign = 0;
  std::vector<ScoredWord> words;  // none after an early exit
};

// Every span in it is a range of `text.view()`.
struct Reading {
  ModelText text;
  bool categorised = true;
  std::vector<ByteSpan> words;
  std::vector<ScoredWindow> windows;
};

}  // namespace barb
