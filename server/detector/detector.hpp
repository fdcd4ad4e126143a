#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/detect/job.hpp"

namespace barb {

enum class Device : std::uint8_t { automatic, cpu, cuda };

// A bundle on ONNX Runtime. Any number of threads may share one, and each run stays on its caller's thread.
class Detector {
 public:
  struct Outputs {
    std::vector<float> token_logits;
    std::vector<float> post_logits;
  };

  // Refuses a bundle that is damaged, or that reaches outside its folder.
  explicit Detector(const std::filesystem::path& folder, Device device = Device::cpu);
  Detector(Detector&& other) noexcept;
  ~Detector();

  [[nodiscard]] Result detect(std::string_view text, const DetectOptions& options = {}) const;
  // Runs the job's next window, if it has one.
  bool step(Job& job) const;
  // A window runs alone, so no other text can move its int8 scales.
  [[nodiscard]] Outputs run(std::size_t member, std::span<const std::int32_t> ids) const;

  [[nodiscard]] const Pipeline& pipeline() const { return pipeline_; }
  // "cpu" or "cuda".
  [[nodiscard]] std::string_view device() const { return on_cuda_ ? "cuda" : "cpu"; }
  // Why Device::automatic passed over CUDA, when ONNX Runtime was built with it.
  [[nodiscard]] const std::string& cuda_failure() const { return cuda_failure_; }

 private:
  class Graph;
  void load(const std::filesystem::path& folder, Device device);

  Pipeline pipeline_;
  std::vector<Graph> graphs_;  // one per member
  bool on_cuda_ = false;
  std::string cuda_failure_;
};

}  // namespace barb
