// One reader for each source that a recipe may name. docs/model-card.md credits them.
#pragma once

#include <map>
#include <string>

#include "trainer/data/catalog.hpp"
#include "trainer/data/example.hpp"

namespace barb {

using Sources = std::map<std::string, Examples (*)(const Catalog&)>;

Sources span_sources();     // someone marked the words
Sources post_sources();     // someone labelled the post
Sources plain_sources();    // text with no toxicity labels
Sources group_sources();    // harmless sentences that name a group
Sources label_sources();    // harmless single words
Sources written_sources();  // our own, model-written and model-labelled

// Files with "test" in their name are never trained on.
inline Split split_by_name(const std::string& file) {
  return file.find("test") == std::string::npos ? Split::train : Split::test;
}

inline Example& add(Examples& examples, Example example, Split split = Split::train) {
  example.split = split;
  return examples.emplace_back(std::move(example));
}

}  // namespace barb
