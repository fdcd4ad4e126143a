#include "trainer/learn/device.hpp"

#include <ATen/Parallel.h>
#include <ATen/cpu/Utils.h>

#include <algorithm>
#include <format>
#include <numeric>

#include "shared/error.hpp"

namespace barb {
namespace {

bool processor_has_bf16() {
  const auto capabilities = at::cpu::get_cpu_capabilities();
  return std::ranges::any_of(std::array{"avx512_bf16", "amx_bf16", "bf16"}, [&](const char* name) {
    return at::hasMKLDNN() && capabilities.contains(name) && capabilities.at(name).toBool();
  });
}

}  // namespace

std::string Compute::describe() const {
  return std::format("{} in {}",
                     device.is_cuda() ? "CUDA" : std::format("{} CPU threads", at::get_num_threads()),
                     products == at::kFloat ? "fp32" : "bf16");
}

at::Tensor Compute::upload(const at::Tensor& tensor) const {
  return device.is_cuda() ? tensor.pin_memory().to(device, /*non_blocking=*/true) : tensor;
}

Compute choose_compute(const std::string& device) {
  if (device == "cuda" && !at::hasCUDA()) {
    throw Error("--device cuda: no CUDA device is usable; it needs a GPU and ./run build --cuda");
  }
  if (device != "cpu" && at::hasCUDA()) return {at::kCUDA, at::kBFloat16};
  return {at::kCPU, processor_has_bf16() ? at::kBFloat16 : at::kFloat};
}

PaddedIds pad(std::span<const std::span<const std::int32_t>> windows, const Compute& compute) {
  const auto longest = std::ranges::max(windows, {}, [](auto window) { return window.size(); }).size();
  const std::array shape = {std::ssize(windows), static_cast<std::ptrdiff_t>(longest)};
  const at::Tensor ids = at::zeros({shape[0], shape[1]}, at::kLong);
  const at::Tensor present = at::zeros({shape[0], shape[1]}, at::kBool);
  for (std::size_t row = 0; row < windows.size(); ++row) {
    std::ranges::copy(windows[row], ids.data_ptr<std::int64_t>() + (row * longest));
    std::fill_n(present.data_ptr<bool>() + (row * longest), windows[row].size(), true);
  }
  return {compute.upload(ids), compute.upload(present)};
}

std::vector<std::vector<std::size_t>> batch_by_length(std::span<const std::size_t> lengths,
                                                      std::size_t tokens) {
  std::vector<std::size_t> order(lengths.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return lengths[index]; });
  std::vector<std::vector<std::size_t>> batches;
  for (const std::size_t index : order) {
    if (batches.empty() || (batches.back().size() + 1) * lengths[index] > tokens) batches.emplace_back();
    batches.back().push_back(index);
  }
  return batches;
}

}  // namespace barb
