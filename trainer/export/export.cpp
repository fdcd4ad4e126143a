#include "trainer/export/export.hpp"

#include <format>

#include "shared/detect/job.hpp"
#include "shared/error.hpp"
#include "shared/files/files.hpp"
#include "trainer/export/command.hpp"
#include "trainer/export/onnx_writer.hpp"
#include "trainer/model/tagger.hpp"
#include "trainer/stages.hpp"

namespace barb {
namespace {

namespace fs = std::filesystem;
using Files = std::map<std::string, std::string>;

Storage storage_of(const at::Tensor& tensor) {
  if (tensor.scalar_type() == at::kChar) return Storage::int8;
  return tensor.scalar_type() == at::kHalf ? Storage::fp16 : Storage::fp32;
}

Member add_member(Files& files, const std::string& prefix, const Model& model, const Calibration& calibration,
                  Storage storage) {
  Member member{prefix + tokenizer_name, prefix + weights_name, prefix + "cpu.onnx", prefix + "cuda.onnx"};
  const TensorFile packed = pack(model, storage);
  SerialisedTensors weights = serialise(packed);
  std::map<std::string, Storage> stored;
  std::map<std::string, ExternalTensor> places;
  for (const auto& [name, tensor] : packed.tensors) {
    stored[name] = storage_of(tensor);
    places[name] = {tensor.sizes().vec(), weights.offsets.at(name), tensor.nbytes()};
  }
  const Tagger tagger(model.tensors, model.architecture);
  for (const bool integer_products : {true, false}) {
    Graph graph(std::make_shared<Graph::Scope>(Graph::Scope{stored, integer_products}));
    tagger.emit(graph, ids_input, calibration);
    files[integer_products ? member.graph : member.cuda_graph] = to_onnx(graph, member.weights, places);
  }
  files[member.tokenizer] = model.tokenizer;
  files[member.weights] = std::move(weights.bytes);
  return member;
}

// Members' scores are averaged, so their thresholds are too.
Manifest merge_decoding(const std::vector<TrainedModel>& members) {
  const Manifest& first = members.front().outcome.manifest;
  Manifest merged{.labels = first.labels,
                  .languages = first.languages,
                  .undisguise = first.undisguise,
                  .window = first.window,
                  .overlap = first.overlap};
  merged.thresholds.fill({0, 0, 0, 0});
  for (const auto& [model, outcome] : members) {
    const Manifest& own = outcome.manifest;
    if (own.labels != first.labels || own.undisguise != first.undisguise ||
        own.languages != first.languages) {
      throw Error(std::format(
          R"({} and {} differ in "joint", "undisguise" or "languages", so cannot be one ensemble)",
          first.name, own.name));
    }
    merged.window = std::min(merged.window, own.window);
    merged.overlap = std::min(merged.overlap, own.overlap);
    merged.name += (merged.name.empty() ? "" : "+") + own.name;
    for (std::size_t level = 0; level < merged.thresholds.size(); ++level) {
      for (const auto field :
           {&Thresholds::post, &Thresholds::word, &Thresholds::share, &Thresholds::sentence}) {
        merged.thresholds[level].*field += own.thresholds[level].*field / static_cast<float>(members.size());
      }
    }
  }
  return merged;
}

}  // namespace

void check_replaceable(const fs::path& out) {
  if (!fs::exists(out)) return;
  if (!fs::is_directory(out)) throw Error(out.string() + ": is a file; choose another --out");
  std::map<std::string, BundleFile> listed;
  if (fs::exists(out / manifest_name)) listed = Manifest::parse(read_file(out / manifest_name)).files;
  for (const auto& entry : fs::directory_iterator(out)) {
    const std::string name = entry.path().filename().string();
    if (name != manifest_name && !listed.contains(name)) {
      throw Error(std::format("{}: holds {}, which is no part of a bundle; choose another --out",
                              out.string(), name));
    }
  }
}

void write_bundle(const std::vector<TrainedModel>& members, const fs::path& out, Storage storage) {
  check_replaceable(out);
  Manifest manifest = merge_decoding(members);
  Files files;
  auto provenance = nlohmann::json::array();
  for (const auto& [model, outcome] : members) {
    const std::string prefix =
        manifest.members.empty() ? "" : std::format("{}-", manifest.members.size() + 1);
    manifest.members.push_back(add_member(files, prefix, model, outcome.calibration, storage));
    provenance.push_back(nlohmann::json::parse(outcome.manifest.provenance));
  }
  for (const auto& [name, bytes] : files) manifest.files[name] = {bytes.size(), sha256(bytes)};
  manifest.provenance = nlohmann::json{{"runs", provenance}}.dump();
  files[std::string(manifest_name)] = manifest.to_json();
  create_atomically(out, [&](const fs::path& folder) {
    for (const auto& [name, bytes] : files) write_file(folder / name, bytes);
  });
}

void export_runs(std::span<const fs::path> runs, const fs::path& out, Storage storage) {
  std::vector<TrainedModel> members;
  for (const fs::path& run : runs) {
    const Outcome outcome = read_outcome(run);
    const auto own = outcome.members.empty() ? std::vector{run} : outcome.members;
    const auto models = load_members(own, !outcome.manifest.labels.empty());
    for (std::size_t index = 0; index < own.size(); ++index) {
      // A member keeps its name and provenance, and reads and decodes as its ensemble does.
      const Manifest member = read_outcome(own[index]).manifest;
      Manifest& manifest = members.emplace_back(models[index], outcome).outcome.manifest;
      manifest.name = member.name;
      manifest.provenance = member.provenance;
    }
  }
  write_bundle(members, out, storage);
}

}  // namespace barb
