#include "shared/tokenizer/models/vocabulary.hpp"

#include <bit>
#include <utility>

namespace barb::tokenizer {
namespace {

// Real vocabularies fill under a hundred slots in a row. One made to collide would make every search slow.
constexpr std::size_t max_cluster = 512;

[[noreturn]] void refuse_collisions() { refuse("the vocabulary's tokens collide too often to be real"); }

}  // namespace

Vocabulary::Vocabulary(std::string strings, std::span<const Definition::Entry> entries)
    : strings_(std::move(strings)), shift_(63 - std::bit_width(entries.size())) {
  // The spare slots at the end save a search from wrapping around.
  slots_.resize((std::size_t{1} << (64 - shift_)) + max_cluster + 1);
  for (const Definition::Entry& entry : entries) {
    const std::string_view token = entry.token.in(strings_);
    const std::uint64_t hash = hash_of(token);
    const std::size_t index = locate(token, hash);
    if (index - (hash >> shift_) >= max_cluster) refuse_collisions();
    slots_[index] = {entry.id, entry.token.start, static_cast<std::uint16_t>(token.size()), check_of(hash)};
    longest_ = std::max(longest_, token.size());
  }
  std::size_t cluster = 0;
  for (const Slot& slot : slots_) {
    cluster = (cluster + 1) * static_cast<std::size_t>(slot.id != absent);
    if (cluster > max_cluster) refuse_collisions();
  }
}

}  // namespace barb::tokenizer
