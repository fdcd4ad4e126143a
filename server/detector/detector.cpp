#include "server/detector/detector.hpp"

#include <onnxruntime_cxx_api.h>
#include <onnxruntime_session_options_config_keys.h>

#include <algorithm>
#include <array>
#include <format>
#include <future>
#include <map>

#include "shared/bundle/graph_check.hpp"
#include "shared/error.hpp"
#include "shared/files/files.hpp"

namespace barb {
namespace {

namespace fs = std::filesystem;

// Its faults reach us as exceptions, so it need not log them too.
Ort::Env& environment() {
  static Ort::Env environment(ORT_LOGGING_LEVEL_FATAL, "barb");
  return environment;
}

[[noreturn]] void fail(std::string_view file, const Ort::Exception& error) {
  const std::string_view message = error.what();
  throw Error(std::format("{}: {}", file, message.substr(0, message.find('\n'))));
}

std::string read_bundle_file(const fs::path& folder, const std::string& name, const auto& check_size) {
  std::error_code cause;
  const auto size = fs::file_size(folder / name, cause);
  if (cause) throw Error(std::format("{}: cannot read: {}", name, cause.message()));
  check_size(size);
  return read_file(folder / name);
}

Manifest read_manifest(const fs::path& folder) {
  return Manifest::parse(read_bundle_file(folder, std::string(manifest_name), [](std::uint64_t size) {
    if (size > max_text_bytes) throw Error(std::format("{}: is larger than 1 MiB", manifest_name));
  }));
}

std::string read_listed(const fs::path& folder, const Manifest& manifest, const std::string& name) {
  if (fs::is_symlink(folder / name))
    throw Error(name + ": is a link, and a bundle's files must lie inside it");
  auto bytes = read_bundle_file(folder, name, [&](std::uint64_t size) {
    manifest.check_file(name, size, manifest.files.at(name).sha256);
  });
  manifest.check_file(name, bytes.size(), sha256(bytes));
  return bytes;
}

Ort::SessionOptions session_options(const fs::path& folder, bool cuda) {
  Ort::SessionOptions options;
  options.SetIntraOpNumThreads(1);
  options.AddConfigEntry(kOrtSessionOptionsConfigLoadModelFormat, "ONNX");
  // Tensors inside a branch are read from disk, by the one name that check_graph allows.
  options.AddConfigEntry(kOrtSessionOptionsModelExternalInitializersFileFolderPath, folder.c_str());
  if (cuda) options.AppendExecutionProvider_CUDA({});
  return options;
}

std::vector<float> floats_of(const Ort::Value& output) {
  if (!output.IsTensor() ||
      output.GetTensorTypeAndShapeInfo().GetElementType() != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT) {
    throw Ort::Exception("an output is not a tensor of floats", ORT_INVALID_GRAPH);
  }
  const auto* first = output.GetTensorData<float>();
  return {first, first + output.GetTensorTypeAndShapeInfo().GetElementCount()};
}

bool has_cuda_provider() {
  const auto providers = Ort::GetAvailableProviders();
  return std::ranges::find(providers, "CUDAExecutionProvider") != providers.end();
}

}  // namespace

class Detector::Graph {
 public:
  Graph(const fs::path& folder, const Manifest& manifest, const Member& member, bool cuda)
      : name_(cuda ? member.cuda_graph : member.graph) {
    const std::string graph = read_listed(folder, manifest, name_);
    std::string weights = read_listed(folder, manifest, member.weights);
    check_graph(name_, graph, member.weights);
    try {
      Ort::Env& runtime = environment();
      auto options = session_options(folder, cuda);
      options.AddExternalInitializersFromFilesInMemory({member.weights}, {weights.data()}, {weights.size()});
      session_ = Ort::Session(runtime, graph.data(), graph.size(), options);
    } catch (const Ort::Exception& error) {
      fail(name_, error);
    }
  }

  Outputs run(std::span<const std::int32_t> ids) const {
    static const auto memory = Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeDefault);
    static constexpr std::array output_names = {token_output, post_output};
    const std::array<std::int64_t, 2> shape = {1, std::ssize(ids)};
    try {
      const auto input = Ort::Value::CreateTensor(memory, const_cast<std::int32_t*>(ids.data()), ids.size(),
                                                  shape.data(), shape.size());
      const auto outputs = session_.Run(Ort::RunOptions{nullptr}, &ids_input, &input, 1, output_names.data(),
                                        output_names.size());
      return {floats_of(outputs[0]), floats_of(outputs[1])};
    } catch (const Ort::Exception& error) {
      fail(name_, error);
    }
  }

 private:
  std::string name_;
  mutable Ort::Session session_{nullptr};  // Run is thread-safe, though not const
};

Detector::Detector(const fs::path& folder, Device device) {
  if (!fs::is_directory(folder))
    throw Error(std::format("{}: there is no such model folder", folder.string()));
  if (device == Device::cuda && !has_cuda_provider()) {
    throw Error("--device cuda: this ONNX Runtime was built without CUDA; see docs/server.md");
  }
  try {
    load(fs::absolute(folder), device);
  } catch (const Error& error) {
    throw Error(std::format("{}: {}", folder.string(), error.what()));
  }
}

Detector::Detector(Detector&& other) noexcept = default;
Detector::~Detector() = default;

void Detector::load(const fs::path& folder, Device device) {
  const Manifest& manifest = pipeline_.manifest = read_manifest(folder);
  // OpenSSL sets itself up on first use, with atomics that ThreadSanitizer cannot see.
  static_cast<void>(sha256(""));
  auto tokenizers = std::async(std::launch::async, [&] {
    std::map<std::string, Tokenizer> by_name;
    for (const Member& member : manifest.members) {
      if (!by_name.contains(member.tokenizer)) {
        by_name.emplace(member.tokenizer, read_listed(folder, manifest, member.tokenizer));
      }
      pipeline_.tokenizers.push_back(by_name.at(member.tokenizer));
    }
  });
  const auto load_graphs = [&](bool cuda) {
    graphs_.clear();
    for (const Member& member : manifest.members) graphs_.emplace_back(folder, manifest, member, cuda);
    on_cuda_ = cuda;
  };
  try {
    if (device != Device::cpu && has_cuda_provider()) load_graphs(true);
  } catch (const Error& error) {
    if (device == Device::cuda) throw;
    cuda_failure_ = error.what();
  }
  if (!on_cuda_) load_graphs(false);
  for (const Member& member : manifest.members)
    read_listed(folder, manifest, on_cuda_ ? member.graph : member.cuda_graph);
  tokenizers.get();
  // Outputs of the wrong size are refused now, and not at a user's first text.
  static_cast<void>(detect("Hello."));
}

bool Detector::step(Job& job) const {
  const auto request = job.next();
  if (!request) return false;
  const auto outputs = run(request->member, request->ids);
  job.accept(outputs.token_logits, outputs.post_logits);
  return true;
}

Detector::Outputs Detector::run(std::size_t member, std::span<const std::int32_t> ids) const {
  return graphs_[member].run(ids);
}

Result Detector::detect(std::string_view text, const DetectOptions& options) const {
  Job job(pipeline_, text, options);
  while (step(job)) {
  }
  return job.result();
}

}  // namespace barb
