#pragma once

#include <filesystem>

#include "trainer/data/corpus.hpp"

namespace barb {

// Writes SOURCE.jsonl for each source, in the form that `barb evaluate` reads.
void dump_corpus(const Corpus& corpus, const std::filesystem::path& folder);

}  // namespace barb
