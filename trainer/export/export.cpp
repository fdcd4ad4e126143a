#include "trainer/export/export.hpp"

#include <format>

#include "shared/detect/job.hpp"
#include "shared/error.hpp"
#include "shared/files/files.hpp"
#include "trainer/export/onnx_writer.hpp"
#include "trainer/model/model.hpp"
#include "trainer/model/tagger.hpp"
#include "trainer/run_folder.hpp"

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
Manifest merge_decoding(std::span<const fs::path> runs, std::span<const Outcome> outcomes) {
  Manifest merged = outcomes.front().manifest;
  merged.thresholds.fill({0, 0, 0, 0});
  const float weight = 1 / static_cast<float>(runs.size());
  for (std::size_t index = 0; index < runs.size(); ++index) {
    const Manifest& own = outcomes[index].manifest;
    if (own.labels != merged.labels || own.undisguise != merged.undisguise ||
        own.languages != merged.languages) {
      throw Error(std::format(
          R"({} and {} differ in "joint", "undisguise" or "languages", so cannot be one ensemble)",
          runs.front().string(), runs[index].string()));
    }
    merged.window = std::min(merged.window, own.window);
    merged.overlap = std::min(merged.overlap, own.overlap);
    if (index > 0) merged.name += "+" + own.name;
    for (std::size_t level = 0; level < merged.thresholds.size(); ++level) {
      for (const auto field :
           {&Thresholds::post, &Thresholds::word, &Thresholds::share, &Thresholds::sentence}) {
        merged.thresholds[level].*field += weight * own.thresholds[level].*field;
      }
    }
  }
  return merged;
}

// Replacing a folder deletes all that is in it, so it may hold nothing but the files of a bundle.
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

}  // namespace

void export_bundle(std::span<const fs::path> runs, const fs::path& out, Storage storage) {
  check_replaceable(out);
  std::vector<Outcome> outcomes;
  for (const fs::path& run : runs) outcomes.push_back(read_outcome(run));
  Manifest manifest = merge_decoding(runs, outcomes);
  Files files;
  auto provenance = nlohmann::json::array();
  for (std::size_t index = 0; index < runs.size(); ++index) {
    const std::string prefix = index == 0 ? "" : std::format("{}-", index + 1);
    manifest.members.push_back(
        add_member(files, prefix, load_model(runs[index]), outcomes[index].calibration, storage));
    provenance.push_back(nlohmann::json::parse(outcomes[index].manifest.provenance));
  }
  for (const auto& [name, bytes] : files) manifest.files[name] = {bytes.size(), sha256(bytes)};
  manifest.provenance = nlohmann::json{{"runs", provenance}}.dump();
  files[std::string(manifest_name)] = manifest.to_json();
  create_atomically(out, [&](const fs::path& folder) {
    for (const auto& [name, bytes] : files) write_file(folder / name, bytes);
  });
}

}  // namespace barb
