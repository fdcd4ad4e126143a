#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/text/unicode.hpp"
#include "shared/tokenizer/definition.hpp"

namespace barb::tokenizer {

// Tokens to ids. One flat hash table: it is built without an allocation per token, and its hash extends a
// byte at a time, so that one pass finds every token that a text starts with.
class Vocabulary {
 public:
  static constexpr std::int32_t absent = -1;

  // Of two equal tokens, the later counts.
  Vocabulary(std::string strings, std::span<const Definition::Entry> entries);

  [[nodiscard]] std::int32_t find(std::string_view token) const {
    return slots_[locate(token, hash_of(token))].id;
  }

  // Calls visit(id, bytes) for each token that `text` starts with, shortest first.
  template <typename Visit>
  void for_each_prefix(std::string_view text, Visit visit) const {
    const std::size_t longest = std::min(text.size(), longest_);
    std::uint64_t hash = 0;
    for (std::size_t size = 1; size <= longest; ++size) {
      hash = extend(hash, text[size - 1]);
      if (size < text.size() && is_continuation(text[size])) continue;
      const std::int32_t id = slots_[locate(text.substr(0, size), hash)].id;
      if (id != absent) visit(id, size);
    }
  }

 private:
  struct Slot {
    std::int32_t id = absent;
    std::uint32_t start = 0;  // in strings_
    std::uint16_t size = 0;
    std::uint16_t check = 0;  // more bits of the hash, which spare most comparisons
  };

  static std::uint64_t extend(std::uint64_t hash, char byte) {
    return (hash + static_cast<unsigned char>(byte) + 1) * 0x9E3779B97F4A7C15U;
  }
  static std::uint64_t hash_of(std::string_view token) {
    std::uint64_t hash = 0;
    for (const char byte : token) hash = extend(hash, byte);
    return hash;
  }
  static std::uint16_t check_of(std::uint64_t hash) { return static_cast<std::uint16_t>(hash >> 24U); }

  // The slot that holds `token`, or the free one where it belongs.
  [[nodiscard]] std::size_t locate(std::string_view token, std::uint64_t hash) const {
    for (auto index = static_cast<std::size_t>(hash >> shift_);; ++index) {
      const Slot& slot = slots_[index];
      if (slot.id == absent) return index;
      if (slot.check == check_of(hash) && std::string_view(&strings_[slot.start], slot.size) == token)
        return index;
    }
  }

  std::string strings_;
  std::vector<Slot> slots_;
  unsigned shift_ = 0;
  std::size_t longest_ = 0;
};

}  // namespace barb::tokenizer
