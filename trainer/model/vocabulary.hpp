#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace barb {

struct PrunedVocabulary {
  std::string tokenizer;           // a tokenizer.json with the new ids
  std::vector<std::int64_t> rows;  // the old id of each new one
};

// Keeps `size` WordPiece tokens: the special ones, every ASCII character, then those most used by `counts`,
// which is indexed by id. A dropped word is spelled with shorter pieces instead.
PrunedVocabulary prune_vocabulary(std::string_view tokenizer, std::span<const std::int64_t> counts,
                                  std::size_t size);

}  // namespace barb
