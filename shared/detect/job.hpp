// Text in, spans out, with no I/O: the host runs each graph that the job asks for.
//
//   Job job(pipeline, text, options);
//   while (const auto request = job.next()) {
//     const auto outputs = run(request->member, request->ids);
//     job.accept(outputs.token_logits, outputs.post_logits);
//   }
//   return job.result();
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "shared/detect/options.hpp"
#include "shared/detect/prepare.hpp"
#include "shared/detect/result.hpp"

namespace barb {

// Every graph takes int32 [1, tokens] and gives two float tensors.
inline constexpr const char* ids_input = "input_ids";
inline constexpr const char* token_output = "token_logits";
inline constexpr const char* post_output = "post_logits";

struct Request {
  std::size_t member = 0;
  std::span<const std::int32_t> ids;  // valid until the next call on the job
};

// The pipeline, text and options must outlive the job.
class Job {
 public:
  // Refuses invalid UTF-8 and text over max_text_bytes.
  Job(const Pipeline& pipeline, std::string_view text, const DetectOptions& options);

  // One window of one member, or nothing once the result is ready.
  std::optional<Request> next();
  // Takes the flattened outputs, and refuses a wrong size or a NaN. An early exit has no token logits.
  void accept(std::span<const float> token_logits, std::span<const float> post_logits);
  [[nodiscard]] Result result() const;
  // The scores behind the result, for those who try other thresholds or teach a student.
  [[nodiscard]] const Reading& reading() const;
  // For a host that runs several at once: how many requests next() makes in all, and the ids of any one.
  // They go through the members for each window in turn, and accept() takes their outputs in that order.
  [[nodiscard]] std::size_t runs() const { return prepared_.reading.windows.size() * members(); }
  [[nodiscard]] std::size_t members() const { return pipeline_->manifest.members.size(); }
  [[nodiscard]] std::vector<std::int32_t> ids(std::size_t run) const {
    return prepared_.ids(*pipeline_, run % members(), run / members());
  }

 private:
  [[nodiscard]] bool finished() const { return window_ == prepared_.reading.windows.size(); }

  const Pipeline* pipeline_;
  const DetectOptions* options_;
  Prepared prepared_;
  std::size_t window_ = 0;
  std::size_t member_ = 0;
  std::vector<std::int32_t> ids_;
};

}  // namespace barb
