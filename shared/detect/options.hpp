#pragma once

#include <bitset>
#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "shared/bundle/manifest.hpp"

namespace barb {

// What one user wants marked.
struct DetectOptions {
  Sensitivity sensitivity = Sensitivity::normal;
  std::bitset<category_names.size()> ignored_categories;
  // Lower-case words, never marked and always marked.
  std::set<std::string, std::less<>> allowed_words;
  std::set<std::string, std::less<>> marked_words;

  // Reads {"sensitivity"?, "categories"?: [names to mark], "allowedWords"?: […], "markedWords"?: […]}.
  static DetectOptions parse(std::string_view json);
};

}  // namespace barb
