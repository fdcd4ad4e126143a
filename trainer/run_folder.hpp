// A run's folder: run.json says what is being trained, and outcome.json appears when it is finished.
#pragma once

#include <filesystem>
#include <string>

#include "shared/bundle/manifest.hpp"
#include "trainer/model/architecture.hpp"
#include "trainer/recipe.hpp"

namespace barb {

inline constexpr int run_format_version = 1;
inline constexpr const char* sieve_name = "sieve.cbor";
inline constexpr const char* checkpoint_name = "checkpoint.safetensors";

struct Outcome {
  Manifest manifest;  // with no members or files yet
  Calibration calibration;
  std::vector<std::filesystem::path> members;  // the runs of an ensemble
};

// Holds the folder's lock for as long as it lives.
class RunFolder {
 public:
  // Starts a run, or resumes one that has the same recipe. One that has learned nothing yet starts afresh, so
  // that a mistake in a recipe can be corrected.
  RunFolder(std::filesystem::path path, const Recipe& recipe);
  RunFolder(const RunFolder&) = delete;
  RunFolder& operator=(const RunFolder&) = delete;
  ~RunFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  // Records a hash of each source, or refuses to resume on other data.
  void claim_data(const std::map<std::string, std::string>& hashes);
  void finish(const Calibration& calibration, const decltype(Manifest::thresholds)& thresholds,
              const nlohmann::json& development, const std::vector<std::filesystem::path>& members) const;

 private:
  std::filesystem::path path_;
  nlohmann::json record_;
  int lock_ = -1;
};

// How a recipe's model reads text, with no thresholds chosen yet.
Manifest manifest_for(const Recipe& recipe);

bool is_finished(const std::filesystem::path& run);
Outcome read_outcome(const std::filesystem::path& run);

}  // namespace barb
