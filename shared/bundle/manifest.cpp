#include "shared/bundle/manifest.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "shared/bundle/thresholds_json.hpp"
#include "shared/error.hpp"

namespace barb {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Member, tokenizer, weights, graph, cuda_graph)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BundleFile, bytes, sha256)

namespace {

using nlohmann::json;

constexpr std::size_t max_manifest_bytes = std::size_t{1} << 20U;
constexpr int max_depth = 32;
constexpr std::size_t max_members = 32;
constexpr std::size_t min_window = 16;
constexpr std::size_t max_window = 512;
constexpr std::uint64_t max_file_bytes = std::uint64_t{4} << 30U;

void require(bool condition, const std::string& problem) {
  if (!condition) throw Error(std::string(manifest_name) + ": " + problem);
}

// Quoted and escaped, so that a stranger's string cannot reach a terminal as control codes.
std::string quote(const std::string& text) { return json(text).dump(-1, ' ', true); }

bool is_plain_name(std::string_view name) {
  constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";
  return !name.empty() && name.front() != '.' && name.find_first_not_of(allowed) == std::string_view::npos;
}

void validate(const Manifest& manifest) {
  require(manifest.labels.empty() || std::ranges::equal(manifest.labels, category_names),
          "\"labels\" must list all six categories in order, or none");
  require(!manifest.languages.empty(), "\"languages\" is empty");
  require(manifest.window >= min_window && manifest.window <= max_window, "\"window\" must be 16 to 512");
  require(manifest.overlap <= manifest.window / 2, "\"overlap\" must be at most half the window");
  for (const auto& [post, word, share, sentence] : manifest.thresholds) {
    require(post >= 0 && post <= 1 && word > 0 && word <= 1 && share >= 0 && share <= 1 && sentence > 0,
            "a threshold is out of range");
  }
  for (const auto& [name, file] : manifest.files) {
    require(is_plain_name(name), quote(name) + " is not a plain file name");
    require(file.bytes <= max_file_bytes, name + " is listed as larger than 4 GiB");
  }
  require(!manifest.members.empty() && manifest.members.size() <= max_members,
          "a bundle has 1 to 32 members");
  for (const Member& member : manifest.members) {
    for (const auto* name : {&member.tokenizer, &member.weights, &member.graph, &member.cuda_graph}) {
      require(manifest.files.contains(*name), quote(*name) + " is not listed under \"files\"");
    }
  }
}

Manifest read(const json& document) {
  const auto version = document.at("format_version").get<double>();
  require(version <= bundle_format_version,
          "format version " + document.at("format_version").dump() + " needs a newer Barb");
  require(version == bundle_format_version, "the format version is unknown");
  Manifest manifest;
  document.at("name").get_to(manifest.name);
  document.at("labels").get_to(manifest.labels);
  document.at("languages").get_to(manifest.languages);
  const json& decoding = document.at("decoding");
  decoding.at("undisguise").get_to(manifest.undisguise);
  for (auto [key, size] : {std::pair{"window", &manifest.window}, {"overlap", &manifest.overlap}}) {
    require(decoding.at(key).is_number_unsigned(), quote(key) + " must be a whole number");
    decoding.at(key).get_to(*size);
  }
  for (std::size_t level = 0; level < sensitivity_names.size(); ++level) {
    decoding.at("thresholds").at(sensitivity_names[level]).get_to(manifest.thresholds[level]);
  }
  document.at("members").get_to(manifest.members);
  for (const auto& [name, file] : document.at("files").items()) {
    require(file.at("bytes").is_number_unsigned(), "the size of " + quote(name) + " must be a whole number");
    file.get_to(manifest.files[name]);
  }
  manifest.provenance = document.at("provenance").dump();
  return manifest;
}

}  // namespace

Sensitivity parse_sensitivity(std::string_view name) {
  const auto* found = std::ranges::find(sensitivity_names, name);
  if (found == sensitivity_names.end()) throw Error("sensitivity must be low, normal or high");
  return static_cast<Sensitivity>(found - sensitivity_names.begin());
}

Manifest Manifest::parse(std::string_view json) {
  require(json.size() <= max_manifest_bytes, "is larger than 1 MiB");
  const auto limit_depth = [](int depth, nlohmann::json::parse_event_t, nlohmann::json&) {
    if (depth > max_depth) require(false, "is nested too deeply");
    return true;
  };
  const auto document = nlohmann::json::parse(json, limit_depth, false);
  require(!document.is_discarded(), "is damaged: it is not valid JSON");
  try {
    Manifest manifest = read(document);
    validate(manifest);
    return manifest;
  } catch (const nlohmann::json::exception& error) {
    const std::string_view message = error.what();
    throw Error(std::string(manifest_name) +
                ": is damaged:" + std::string(message.substr(message.find(']') + 1)));
  }
}

std::string Manifest::to_json() const {
  json levels;
  for (std::size_t level = 0; level < sensitivity_names.size(); ++level) {
    levels[sensitivity_names[level]] = thresholds[level];
  }
  const json document = {
      {"format_version", bundle_format_version},
      {"name", name},
      {"labels", labels},
      {"languages", languages},
      {"decoding",
       {{"undisguise", undisguise}, {"window", window}, {"overlap", overlap}, {"thresholds", levels}}},
      {"members", members},
      {"files", files},
      {"provenance", json::parse(provenance)}};
  return document.dump(2) + "\n";
}

void Manifest::check_file(const std::string& file, std::uint64_t bytes, std::string_view sha256) const {
  const auto listed = files.find(file);
  if (listed == files.end()) throw Error(file + ": is not listed in barb.json");
  if (bytes != listed->second.bytes) {
    throw Error(file + ": is damaged: it has " + std::to_string(bytes) + " bytes, and barb.json lists " +
                std::to_string(listed->second.bytes));
  }
  if (sha256 != listed->second.sha256)
    throw Error(file + ": is damaged: its SHA-256 is not the one in barb.json");
}

}  // namespace barb
