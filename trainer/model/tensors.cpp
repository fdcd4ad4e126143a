#include "trainer/model/tensors.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <format>
#include <nlohmann/json.hpp>

#include "shared/error.hpp"
#include "shared/files/files.hpp"

namespace barb {
namespace {

using nlohmann::json;

static_assert(std::endian::native == std::endian::little, "safetensors files are little-endian");

struct NamedType {
  std::string_view name;
  at::ScalarType type;
};

// Widest first: written in this order, every tensor is aligned with no gaps.
constexpr std::array<NamedType, 5> types = {{{"I64", at::kLong},
                                             {"F32", at::kFloat},
                                             {"F16", at::kHalf},
                                             {"BF16", at::kBFloat16},
                                             {"I8", at::kChar}}};
constexpr std::size_t size_field = sizeof(std::uint64_t);
constexpr std::size_t header_alignment = 64;

at::Tensor read_tensor(const json& entry, std::string_view data) {
  const auto* type = std::ranges::find(types, entry.at("dtype").get<std::string>(), &NamedType::name);
  if (type == types.end()) throw Error("the type " + entry.at("dtype").dump() + " is not supported");
  const auto shape = entry.at("shape").get<std::vector<std::int64_t>>();
  const auto [start, end] = entry.at("data_offsets").get<std::array<std::size_t, 2>>();
  if (start > end || end > data.size()) throw Error("it is cut short");
  auto bytes = static_cast<double>(at::elementSize(type->type));
  for (const auto size : shape) bytes *= static_cast<double>(size);
  if (std::ranges::any_of(shape, [](auto size) { return size < 0; }) ||
      bytes != static_cast<double>(end - start)) {
    throw Error("a tensor's shape does not match its size");
  }
  at::Tensor tensor = at::empty(shape, type->type);
  std::copy_n(data.data() + start, end - start, static_cast<char*>(tensor.data_ptr()));
  return tensor;
}

TensorFile parse(std::string_view bytes) {
  std::uint64_t header_size = 0;
  if (bytes.size() < size_field) throw Error("it is cut short");
  std::memcpy(&header_size, bytes.data(), size_field);
  if (header_size > bytes.size() - size_field) throw Error("it is cut short");
  const json header = json::parse(bytes.substr(size_field, header_size), nullptr, false);
  if (!header.is_object()) throw Error("its header is not JSON");
  TensorFile file;
  try {
    for (const auto& [name, entry] : header.items()) {
      if (name == "__metadata__") {
        entry.get_to(file.metadata);
      } else {
        file.tensors[name] = read_tensor(entry, bytes.substr(size_field + header_size));
      }
    }
  } catch (const json::exception&) {
    throw Error("its header is malformed");
  }
  return file;
}

}  // namespace

TensorFile read_tensors(const std::filesystem::path& path) {
  const std::string bytes = read_file(path);
  try {
    return parse(bytes);
  } catch (const Error& error) {
    throw Error(std::format("{}: cannot read as safetensors: {}", path.string(), error.what()));
  }
}

SerialisedTensors serialise(const TensorFile& file) {
  json header = {{"__metadata__", file.metadata}};
  SerialisedTensors result;
  std::vector<at::Tensor> ordered;
  std::size_t size = 0;
  for (const auto& [type_name, type] : types) {
    for (const auto& [name, tensor] : file.tensors) {
      if (tensor.scalar_type() != type) continue;
      header[name] = {{"dtype", type_name},
                      {"shape", tensor.sizes().vec()},
                      {"data_offsets", {size, size + tensor.nbytes()}}};
      result.offsets[name] = size;
      ordered.push_back(tensor);
      size += tensor.nbytes();
    }
  }
  TORCH_CHECK(ordered.size() == file.tensors.size(), "a tensor has a type that cannot be saved");
  std::string text = header.dump();
  text.append(header_alignment - 1 - ((size_field + text.size() - 1) % header_alignment), ' ');
  const auto header_size = std::bit_cast<std::array<char, size_field>>(std::uint64_t{text.size()});
  result.bytes.reserve(size_field + text.size() + size);
  result.bytes.append(header_size.data(), size_field).append(text);
  for (auto& [name, offset] : result.offsets) offset += result.bytes.size();
  for (const at::Tensor& tensor : ordered) {
    const at::Tensor plain = tensor.detach().cpu().contiguous();
    result.bytes.append(static_cast<const char*>(plain.data_ptr()), plain.nbytes());
  }
  return result;
}

const at::Tensor& tensor_named(const Tensors& tensors, const std::string& name) {
  const auto found = tensors.find(name);
  if (found == tensors.end()) throw Error(std::format("the weights have no tensor \"{}\"", name));
  return found->second;
}

}  // namespace barb
