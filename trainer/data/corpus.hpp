#pragma once

#include <map>
#include <string>
#include <vector>

#include "trainer/data/catalog.hpp"
#include "trainer/data/example.hpp"

namespace barb {

// Examples by source.
using Corpus = std::map<std::string, Examples>;

std::vector<std::string> source_names();

// A name is a source, a source with "-clean" or "-toxic" for that part of it, or the path of a labelled file.
// A share `held_out` of the texts becomes development data. Texts are compared by their letters and digits
// across all public sources, so no test or development text is ever trained on under another source's name.
Corpus load_corpus(const std::vector<std::string>& names, const Catalog& catalog, double held_out);

// Drops repeated texts, and makes a `share` of the rest, but no more than `most`, development data.
Examples hold_out(Examples examples, double share, std::size_t most);

// The examples of one split, at most `limit` of each source, leaving out sources that have none.
Corpus select(const Corpus& corpus, Split split, std::size_t limit = SIZE_MAX);

// The SHA-256 of a source's texts and labels.
std::string fingerprint(const Examples& examples);

}  // namespace barb
