#include "trainer/run_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <format>

#include "shared/bundle/thresholds_json.hpp"
#include "shared/error.hpp"
#include "shared/files/files.hpp"

namespace barb {

namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr const char* record_name = "run.json";
constexpr const char* outcome_name = "outcome.json";

json read_record(const fs::path& path) {
  json record = json::parse(read_file(path), nullptr, false);
  if (!record.is_object() || !record["format_version"].is_number())
    throw Error(path.string() + ": is damaged");
  if (record["format_version"] != run_format_version) throw Error(path.string() + ": needs a newer Barb");
  return record;
}

void require_same(const fs::path& run, const char* what, const json& recorded, const json& wanted) {
  const json changes = json::diff(recorded, wanted);
  if (changes.empty()) return;
  throw Error(std::format("{}: was started with {} (\"{}\" differs); choose another --out", run.string(),
                          what, changes[0]["path"].get<std::string>().erase(0, 1)));
}

}  // namespace

RunFolder::RunFolder(fs::path path, const Recipe& recipe)
    : path_(std::move(path)), record_{{"format_version", run_format_version}, {"recipe", recipe}} {
  const bool learned = fs::exists(path_ / checkpoint_name) || fs::exists(path_ / weights_name) ||
                       fs::exists(path_ / sieve_name) || is_finished(path_);
  if (learned && fs::exists(path_ / record_name)) {
    record_ = read_record(path_ / record_name);
    require_same(path_, "another recipe", record_["recipe"].get<Recipe>(), recipe);
  } else if (!fs::exists(path_ / record_name)) {
    if (fs::exists(path_) && !(fs::is_directory(path_) && fs::is_empty(path_))) {
      throw Error(path_.string() + ": exists and is not a run; choose another --out");
    }
    write_file(path_ / record_name, record_.dump(2));
  }
  lock_ = ::open(path_.c_str(), O_RDONLY | O_CLOEXEC);
  if (::flock(lock_, LOCK_EX | LOCK_NB) != 0) {
    ::close(lock_);
    throw Error(path_.string() + ": another barb-train is using this run");
  }
}

RunFolder::~RunFolder() { ::close(lock_); }

void RunFolder::claim_data(const std::map<std::string, std::string>& hashes) {
  if (record_.contains("data")) require_same(path_, "other data", record_["data"], hashes);
  record_["data"] = hashes;
  write_file(path_ / record_name, record_.dump(2));
}

void RunFolder::finish(const Calibration& calibration, const decltype(Manifest::thresholds)& thresholds,
                       const json& development, const std::vector<fs::path>& members) const {
  std::vector<fs::path> relative(members.size());
  std::ranges::transform(members, relative.begin(),
                         [&](const fs::path& run) { return fs::relative(run, path_); });
  const json outcome = {{"format_version", run_format_version},
                        {"calibration", calibration},
                        {"thresholds", thresholds},
                        {"members", relative},
                        {"development", development}};
  write_file(path_ / outcome_name, outcome.dump(2));
}

Manifest manifest_for(const Recipe& recipe) {
  Manifest manifest{.name = recipe.name,
                    .languages = recipe.languages,
                    .undisguise = recipe.undisguise,
                    .window = static_cast<std::size_t>(recipe.window),
                    .overlap = static_cast<std::size_t>(recipe.overlap)};
  if (recipe.joint) manifest.labels.assign(category_names.begin(), category_names.end());
  return manifest;
}

bool is_finished(const fs::path& run) { return fs::exists(run / outcome_name); }

Outcome read_outcome(const fs::path& run) {
  const json record = read_record(run / record_name);
  if (!is_finished(run))
    throw Error(run.string() + ": is not finished; run its train command again to resume");
  const json chosen = read_record(run / outcome_name);
  try {
    Outcome outcome{manifest_for(record.at("recipe")), chosen.at("calibration")};
    chosen.at("thresholds").get_to(outcome.manifest.thresholds);
    for (const std::string member : chosen.value("members", json::array()))
      outcome.members.push_back(run / member);
    outcome.manifest.provenance = json{
        {"recipe", record.at("recipe")},
        {"data", record.at("data")},
        {"calibration",
         outcome.calibration}}.dump();
    return outcome;
  } catch (const json::exception& error) {
    throw Error(std::format("{}: is damaged: {}", run.string(), error.what()));
  }
}

}  // namespace barb
