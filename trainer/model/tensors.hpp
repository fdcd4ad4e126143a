// Named tensors, and the safetensors files that hold them.
#pragma once

#include <ATen/ATen.h>

#include <filesystem>
#include <map>
#include <string>

namespace barb {

using Tensors = std::map<std::string, at::Tensor>;

struct TensorFile {
  Tensors tensors;
  std::map<std::string, std::string> metadata;
};

struct SerialisedTensors {
  std::string bytes;
  std::map<std::string, std::size_t> offsets;  // from the start of the file, as ONNX external data counts
};

TensorFile read_tensors(const std::filesystem::path& path);
SerialisedTensors serialise(const TensorFile& file);

// The error names the tensor that is missing.
const at::Tensor& tensor_named(const Tensors& tensors, const std::string& name);

}  // namespace barb
