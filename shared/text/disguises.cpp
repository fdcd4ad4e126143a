#include "shared/text/disguises.hpp"

#include <algorithm>

#include "shared/text/disguises/steps.hpp"

namespace barb {

MappedText undisguise(std::string_view text, const Tokenizer& tokenizer) {
  using namespace disguises;
  MappedText mapped = MappedText::unchanged(text);
  if (!std::ranges::all_of(text, is_plain)) {
    fold_characters(mapped);
    fold_look_alikes(mapped);
    close_hidden_gaps(mapped, tokenizer);
    set_symbols_apart(mapped);
  }
  join_spaced_letters(mapped, tokenizer);
  respell_words(mapped, tokenizer);
  return mapped;
}

}  // namespace barb
