// barb.json: what a bundle holds and how its outputs are decoded. docs/bundle.md describes the format.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace barb {

inline constexpr int bundle_format_version = 1;
inline constexpr std::string_view manifest_name = "barb.json";

// The categories that a bundle may score, in the order of a result's "labels".
inline constexpr std::array<std::string_view, 6> category_names = {"insult", "profanity", "identity_attack",
                                                                   "threat", "severe",    "sexual"};

enum class Sensitivity : std::uint8_t { low, normal, high };
inline constexpr std::array<std::string_view, 3> sensitivity_names = {"low", "normal", "high"};
Sensitivity parse_sensitivity(std::string_view name);

// A window is marked when its post score reaches `post` and its best word reaches `word`; every word within
// `share` of the best is then marked, or, when `share` is 0, every word that reaches `word`. With no such
// word, a post score that reaches `sentence` marks the sentence to blame.
struct Thresholds {
  float post = 0;
  float word = 0.5F;
  float share = 0;
  float sentence = 2;
};

// One model of the bundle. Each string names an entry of Manifest::files.
struct Member {
  std::string tokenizer;
  std::string weights;     // the graphs' external data, which they refer to by this name
  std::string graph;       // for CPUs and browsers
  std::string cuda_graph;  // the same tensors, dequantised
};

struct BundleFile {
  std::uint64_t bytes = 0;
  std::string sha256;
};

struct Manifest {
  std::string name;
  std::vector<std::string> labels;     // the categories that it scores: all of them, or none
  std::vector<std::string> languages;  // BCP 47
  bool undisguise = false;
  std::size_t window = 128;  // tokens, the two special ones included
  std::size_t overlap = 32;
  std::array<Thresholds, sensitivity_names.size()> thresholds;
  std::vector<Member> members;
  std::map<std::string, BundleFile> files;  // plain names, never paths
  std::string provenance = "{}";            // JSON: the recipes and data that it came from

  // Refuses a damaged or newer manifest, and any name that could leave the bundle's folder.
  static Manifest parse(std::string_view json);
  [[nodiscard]] std::string to_json() const;

  // Refuses a file that is not the one listed. Hosts hash with their platform's own SHA-256.
  void check_file(const std::string& file, std::uint64_t bytes, std::string_view sha256) const;
};

}  // namespace barb
