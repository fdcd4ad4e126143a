#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <string_view>

#include "server/detector/detector.hpp"

namespace barb {

// A text whose windows may run on several threads at once. The job still takes their outputs in order, so the
// result is that of Detector::detect. The detector, text and options must outlive it.
class SharedJob {
 public:
  SharedJob(const Detector& detector, std::string_view text, const DetectOptions& options)
      : detector_(detector), job_(detector.pipeline(), text, options) {}

  [[nodiscard]] std::size_t runs() const { return job_.runs(); }

  // Call it once for each index below runs(). Says whether this call completed the job.
  bool run(std::size_t index) {
    auto outputs = detector_.run(index % job_.members(), job_.ids(index));
    const std::scoped_lock lock(mutex_);
    early_.emplace(index, std::move(outputs));
    while (const auto next = early_.extract(accepted_)) {
      job_.accept(next.mapped().token_logits, next.mapped().post_logits);
      ++accepted_;
    }
    return accepted_ == runs();
  }

  [[nodiscard]] Result result() const { return job_.result(); }

 private:
  const Detector& detector_;
  Job job_;
  std::mutex mutex_;
  std::map<std::size_t, Detector::Outputs> early_;
  std::size_t accepted_ = 0;
};

}  // namespace barb
