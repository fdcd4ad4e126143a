// The steps of undisguise, in order. Each takes time in proportion to the text.
#pragma once

#include "shared/text/mapped_text.hpp"
#include "shared/tokenizer/tokenizer.hpp"

namespace barb::disguises {

// Visible ASCII and its whitespace: the first four steps have nothing to do with it.
constexpr bool is_plain(char byte) { return (byte >= ' ' && byte <= '~') || (byte >= '\t' && byte <= '\r'); }

// What fold_characters leaves in place of invisible characters, and close_hidden_gaps removes.
inline constexpr char hidden_gap = '\0';

// "ｉ", "𝐢", "ⓘ" and "i̶" become "i".
void fold_characters(MappedText& mapped);
// Cyrillic and Greek letters in a Latin word become the Latin ones that they resemble.
void fold_look_alikes(MappedText& mapped);
// A hidden gap inside a word is dropped, and one between two words becomes a space.
void close_hidden_gaps(MappedText& mapped, const Tokenizer& tokenizer);
// "🤣clown" becomes "🤣 clown": WordPiece would make one unknown token of both.
void set_symbols_apart(MappedText& mapped);
// "c l o w n" and "c.l.o.w.n" become "clown".
void join_spaced_letters(MappedText& mapped, const Tokenizer& tokenizer);
// "cl0wn" and "clooown" become "clown".
void respell_words(MappedText& mapped, const Tokenizer& tokenizer);

}  // namespace barb::disguises
