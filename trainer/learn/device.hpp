#pragma once

#include <ATen/ATen.h>

#include <span>
#include <string>
#include <vector>

namespace barb {

// Where to train, and the type of the matrix products there: bf16 where the hardware has it.
struct Compute {
  at::Device device = at::kCPU;
  at::ScalarType products = at::kFloat;

  [[nodiscard]] std::string describe() const;
  // Does not wait for the device.
  [[nodiscard]] at::Tensor upload(const at::Tensor& tensor) const;
};

// `device` is "auto", "cpu" or "cuda".
Compute choose_compute(const std::string& device);

struct PaddedIds {
  at::Tensor ids;      // [batch, tokens]
  at::Tensor present;  // false on padding
};

PaddedIds pad(std::span<const std::span<const std::int32_t>> windows, const Compute& compute);

// Indices into `lengths`, grouped by length so that little is padding, at most `tokens` padded tokens a
// batch.
std::vector<std::vector<std::size_t>> batch_by_length(std::span<const std::size_t> lengths,
                                                      std::size_t tokens);

}  // namespace barb
