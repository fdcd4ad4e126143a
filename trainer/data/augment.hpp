// Edits of an example that keep its labels true.
#pragma once

#include <cstddef>

#include "trainer/data/example.hpp"
#include "trainer/data/random.hpp"

namespace barb {

// Another group in the same sentence is exactly as toxic.
Example swap_groups(const Example& example, Random& random);

// Hides letters of toxic words as people do to pass a filter: "f**k", "idoit", "stpid". The same edits to a
// few clean words keep a typo from becoming a sign of abuse.
Example mask_letters(const Example& example, Random& random);

// At most `words` words of a clean text, or around a toxic text's worst span. Other texts stay whole.
Example excerpt(const Example& example, std::size_t words, Random& random);

// Clean text before or after it must neither dilute an insult nor take the blame.
Example surround(const Example& example, const Example& clean, Random& random);

// Adds user names, times and links, which otherwise occur mostly in clean technical text and so excuse an
// insult.
Example add_clutter(const Example& example, Random& random);

}  // namespace barb
