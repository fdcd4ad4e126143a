#include "trainer/model/model.hpp"

#include "shared/bundle/manifest.hpp"
#include "shared/error.hpp"
#include "shared/files/files.hpp"
#include "trainer/model/encoder.hpp"

namespace barb {
namespace {

constexpr const char* architecture_key = "architecture";

// Seven bits: without VNNI, x86 adds pairs of products in 16 bits, and 2 * 255 * 63 still fits.
constexpr int int8_limit = 63;

// One scale for each row of a table, or for each output of a matrix.
void quantise(Tensors& packed, const std::string& name, const at::Tensor& tensor, bool table) {
  const at::Tensor scale = (tensor.abs().amax(table ? 1 : 0, table) / int8_limit).clamp_min(1e-12);
  packed[name] = (tensor / scale).round().to(at::kChar);
  packed[name + scale_suffix] = scale;
}

}  // namespace

TensorFile pack(const Model& model, Storage storage) {
  TensorFile file{.metadata = {{architecture_key, nlohmann::json(model.architecture).dump()}}};
  for (const auto& [name, trained] : model.tensors) {
    const at::Tensor tensor = trained.detach().cpu();
    const bool table = name == Embeddings::words_name;
    const bool large = table || (name.starts_with("layers.") && tensor.dim() == 2);
    if (large && storage == Storage::int8) {
      quantise(file.tensors, name, tensor, table);
    } else {
      file.tensors[name] = large && storage == Storage::fp16 ? tensor.to(at::kHalf) : tensor;
    }
  }
  return file;
}

Model load_model(const std::filesystem::path& folder) {
  if (std::filesystem::exists(folder / manifest_name)) {
    const Manifest manifest = Manifest::parse(read_file(folder / manifest_name));
    for (const char* name : {weights_name, tokenizer_name}) {
      const std::string bytes = read_file(folder / name);
      manifest.check_file(name, bytes.size(), sha256(bytes));
    }
  }
  const TensorFile file = read_tensors(folder / weights_name);
  Model model{.tokenizer = read_file(folder / tokenizer_name)};
  try {
    nlohmann::json::parse(file.metadata.at(architecture_key)).get_to(model.architecture);
  } catch (const std::exception&) {
    throw Error((folder / weights_name).string() + ": does not describe a Barb model");
  }
  for (const auto& [name, tensor] : file.tensors) {
    if (name.ends_with(scale_suffix)) continue;
    model.tensors[name] = tensor.scalar_type() == at::kChar
                              ? tensor * tensor_named(file.tensors, name + scale_suffix)
                              : tensor.to(at::kFloat);
  }
  return model;
}

void save_model(const Model& model, const std::filesystem::path& folder) {
  write_file(folder / tokenizer_name, model.tokenizer);
  write_file(folder / weights_name, serialise(pack(model, Storage::fp32)).bytes);
}

}  // namespace barb
