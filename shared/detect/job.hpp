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
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "shared/bundle/manifest.hpp"
#include "shared/detect/options.hpp"
#include "shared/detect/result.hpp"
#include "shared/tokenizer/tokenizer.hpp"

namespace barb {

inline constexpr std::size_t max_text_bytes = std::size_t{1} << 20U;

// Every graph takes int32 [1, tokens] and gives two float tensors.
inline constexpr const char* ids_input = "input_ids";
inline constexpr const char* token_output = "token_logits";
inline constexpr const char* post_output = "post_logits";

// A bundle without its graphs. Immutable, so threads may share it.
struct Pipeline {
  Manifest manifest;
  std::vector<Tokenizer> tokenizers;  // one per member
};

struct Request {
  std::size_t member = 0;
  std::span<const std::int32_t> ids;  // valid until the next call on the job
};

// The pipeline, text and options must outlive the job.
class Job {
 public:
  // Refuses invalid UTF-8 and text over max_text_bytes.
  Job(const Pipeline& pipeline, std::string_view text, const DetectOptions& options);
  Job(Job&& other) noexcept;
  Job& operator=(Job&& other) noexcept;
  ~Job();

  // One window of one member, or nothing once the result is ready.
  std::optional<Request> next();
  // Takes the flattened outputs, and refuses a wrong size or a NaN. An early exit has no token logits.
  void accept(std::span<const float> token_logits, std::span<const float> post_logits);
  [[nodiscard]] Result result() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace barb
