#include <cstddef>
#include <cstdint>
#include <string>

#include "shared/text/unicode.hpp"
#include "shared/tokenizer/models/models.hpp"
#include "shared/tokenizer/models/vocabulary.hpp"

namespace barb::tokenizer {
namespace {

// The tokens that continue a word, without their "##".
Vocabulary continuations_of(const Definition& definition) {
  const std::string prefix = definition.settings.at("model").at("continuing_subword_prefix");
  std::vector<Definition::Entry> entries;
  for (Definition::Entry entry : definition.vocabulary) {
    if (!entry.token.in(definition.strings).starts_with(prefix)) continue;
    entry.token.start += static_cast<std::uint32_t>(prefix.size());
    entries.push_back(entry);
  }
  return {definition.strings, entries};
}

// Spells a word with the longest token that fits at each step. A word that it cannot spell is one unknown
// token.
class WordPiece {
 public:
  WordPiece(const Definition& definition, const nlohmann::json& settings)
      : starts_(definition.strings, definition.vocabulary),
        continuations_(continuations_of(definition)),
        unknown_(starts_.find(settings.at("unk_token").get<std::string>())) {
    if (unknown_ == Vocabulary::absent) refuse("model.unk_token is not in the vocabulary");
    const nlohmann::json& limit = settings.at("max_input_chars_per_word");
    if (!limit.is_number_unsigned()) refuse_unsupported("max_input_chars_per_word", limit);
    max_characters_ = limit;
  }

  void operator()(std::string_view text, std::span<const ByteSpan> pieces, std::vector<Token>& tokens) const {
    for (const ByteSpan piece : pieces) {
      const std::size_t before = tokens.size();
      if (spell(text, piece, tokens)) continue;
      tokens.resize(before);
      tokens.push_back({unknown_, piece});
    }
  }

 private:
  bool spell(std::string_view text, ByteSpan piece, std::vector<Token>& tokens) const {
    const std::string_view word = piece.in(text);
    if (word.size() > max_characters_ && count_characters(word) > max_characters_) return false;
    if (const std::int32_t id = starts_.find(word); id != Vocabulary::absent) {
      tokens.push_back({id, piece});
      return true;
    }
    for (const Vocabulary* vocabulary = &starts_; piece.start < piece.end; vocabulary = &continuations_) {
      Token longest{Vocabulary::absent};
      vocabulary->for_each_prefix(piece.in(text), [&](std::int32_t id, std::size_t size) {
        longest = {id, byte_span(piece.start, piece.start + size)};
      });
      if (longest.id == Vocabulary::absent) return false;
      tokens.push_back(longest);
      piece.start = longest.span.end;
    }
    return true;
  }

  Vocabulary starts_;
  Vocabulary continuations_;
  std::int32_t unknown_;
  std::uint64_t max_characters_ = 0;
};

}  // namespace

Model make_word_piece(const Definition& definition) {
  return WordPiece(definition, definition.settings.at("model"));
}

}  // namespace barb::tokenizer
