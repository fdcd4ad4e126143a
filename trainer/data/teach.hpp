#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>

#include "shared/detect/reading.hpp"
#include "trainer/data/example.hpp"

namespace barb {

// What a teacher made of one text.
struct Opinion {
  TokenTargets post = filled<token_columns>(unknown);
  std::vector<LabelledSpan> words;
};

// By the stable_hash of the text, which is not kept.
using Opinions = std::map<std::uint64_t, Opinion>;

Opinion opinion_of(const Reading& reading);
// Each score is the mean of those who gave one.
Opinion mean_opinion(const std::vector<Opinion>& opinions);

// A missing file holds none.
Opinions read_opinions(const std::filesystem::path& path);
void write_opinions(const Opinions& opinions, const std::filesystem::path& path);

// Fills in what no person labelled, and meets raters' few votes on a word halfway. Returns nothing for a text
// that was only presumed clean, when the teacher says otherwise.
std::optional<Example> teach(Example example, const Opinion& opinion);

}  // namespace barb
