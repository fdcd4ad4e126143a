// tokenizer.json, read but not yet understood.
#pragma once

#include <cstddef>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "shared/text/offsets.hpp"

namespace barb::tokenizer {

// Bounds the work that one byte of text can cost.
inline constexpr std::size_t max_token_bytes = 512;

// The vocabulary and merges are most of the file, so they are kept flat and out of `settings`.
struct Definition {
  struct Entry {
    ByteSpan token;  // in `strings`
    std::int32_t id = 0;
    double score = 0;
  };

  nlohmann::json settings;
  std::string strings;
  std::vector<Entry> vocabulary;
  std::int32_t vocabulary_size = 0;
  std::vector<ByteSpan> merges;  // in `strings`: the left and the right half of each in turn
};

Definition read_definition(std::string_view json);

// A stage's "type".
std::string type_of(const nlohmann::json& stage);

// Refuses an id that is not in the vocabulary.
std::int32_t checked_id(const nlohmann::json& id, std::int32_t vocabulary_size);

// Refuses a setting that is present, not null and not the one value that Barb implements.
void require(const nlohmann::json& stage, const char* setting, const nlohmann::json& supported);

[[noreturn]] void refuse(const std::string& reason);
// Says, for instance: normalizer "Nmt" is not supported.
[[noreturn]] void refuse_unsupported(std::string_view what, const nlohmann::json& value);

}  // namespace barb::tokenizer
