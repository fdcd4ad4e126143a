#include "shared/detect/options.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "shared/error.hpp"
#include "shared/text/unicode.hpp"

namespace barb {
namespace {

std::vector<std::string> read_strings(const std::string& key, const nlohmann::json& value) {
  if (!value.is_array() || !std::ranges::all_of(value, &nlohmann::json::is_string)) {
    throw Error("option \"" + key + "\" must be a list of strings");
  }
  return value.get<std::vector<std::string>>();
}

}  // namespace

DetectOptions DetectOptions::parse(std::string_view json) {
  const auto document = nlohmann::json::parse(json, nullptr, false);
  if (!document.is_object()) throw Error("options must be a JSON object");
  DetectOptions options;
  for (const auto& [key, value] : document.items()) {
    if (key == "sensitivity") {
      options.sensitivity = parse_sensitivity(value.is_string() ? value.get<std::string>() : "");
    } else if (key == "categories") {
      options.ignored_categories.set();
      for (const auto& name : read_strings(key, value)) {
        const auto* found = std::ranges::find(category_names, name);
        if (found == category_names.end()) throw Error("unknown category " + nlohmann::json(name).dump());
        options.ignored_categories.reset(found - category_names.begin());
      }
    } else if (key == "allowedWords" || key == "markedWords") {
      auto& words = key == "allowedWords" ? options.allowed_words : options.marked_words;
      for (const auto& word : read_strings(key, value)) words.insert(to_lowercase(word));
    } else {
      throw Error("unknown option " + nlohmann::json(key).dump());
    }
  }
  return options;
}

}  // namespace barb
