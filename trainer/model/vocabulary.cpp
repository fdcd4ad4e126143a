#include "trainer/model/vocabulary.hpp"

#include <algorithm>
#include <format>
#include <limits>
#include <nlohmann/json.hpp>

#include "shared/error.hpp"

namespace barb {

PrunedVocabulary prune_vocabulary(std::string_view tokenizer, std::span<const std::int64_t> counts,
                                  std::size_t size) {
  auto document = nlohmann::json::parse(tokenizer);
  auto& model = document.at("model");
  if (!model.contains("continuing_subword_prefix") || model.contains("merges")) {
    throw Error("\"vocabulary\" can prune only a WordPiece tokenizer");
  }
  const std::string prefix = model.at("continuing_subword_prefix");
  constexpr auto essential = std::numeric_limits<std::int64_t>::max();
  struct Entry {
    std::string piece;
    std::int64_t id;
    std::int64_t worth;
  };
  std::vector<Entry> entries;
  for (const auto& [piece, id] : model.at("vocab").items()) {
    const bool special = std::ranges::any_of(document.at("added_tokens"),
                                             [&](const auto& added) { return added.at("content") == piece; });
    const bool ascii = piece.size() == 1 || (piece.starts_with(prefix) && piece.size() == prefix.size() + 1);
    // Reserved slots such as "[unused7]" can never be read from text.
    const std::int64_t used = piece.starts_with('[') ? -1 : counts[id.get<std::size_t>()];
    entries.push_back({piece, id, special || ascii ? essential : used});
  }
  const auto needed = static_cast<std::size_t>(std::ranges::count(entries, essential, &Entry::worth));
  if (size < needed) throw Error(std::format("\"vocabulary\" must be at least {}", needed));
  std::ranges::sort(entries, {}, [](const Entry& entry) { return std::pair(-entry.worth, entry.id); });
  entries.resize(std::min(size, entries.size()));
  std::ranges::sort(entries, {}, &Entry::id);

  PrunedVocabulary pruned;
  auto& vocabulary = model["vocab"] = nlohmann::json::object();
  for (const Entry& entry : entries) {
    vocabulary[entry.piece] = pruned.rows.size();
    pruned.rows.push_back(entry.id);
  }
  for (auto& added : document["added_tokens"])
    added["id"] = vocabulary.at(added.at("content").get<std::string>());
  auto& processor = document.at("post_processor");
  if (processor.contains("special_tokens")) {
    for (auto& [piece, special] : processor["special_tokens"].items())
      special["ids"] = {vocabulary.at(piece)};
  } else {
    for (const char* role : {"cls", "sep"})
      processor.at(role)[1] = vocabulary.at(processor[role][0].get<std::string>());
  }
  document["padding"] = nullptr;
  document["truncation"] = nullptr;
  pruned.tokenizer = document.dump();
  return pruned;
}

}  // namespace barb
