#include "trainer/learn/reader.hpp"

#include <c10/core/GradMode.h>

#include <numeric>

#include "trainer/progress.hpp"

namespace barb {
namespace {

constexpr std::size_t batch_tokens = 1024;

// The layers' matrices are cast once here, not in every pass.
Tensors frozen(const Tensors& tensors, const Compute& compute) {
  Tensors copies;
  for (const auto& [name, tensor] : tensors) {
    const bool matrix = name.starts_with("layers.") && tensor.dim() == 2;
    copies[name] = tensor.detach().to(compute.device, matrix ? compute.products : at::kFloat);
  }
  return copies;
}

at::Tensor on_host(const at::Tensor& tensor) { return tensor.defined() ? tensor.cpu().contiguous() : tensor; }

std::span<const float> row_of(const at::Tensor& tensor, std::size_t row, std::size_t size) {
  if (!tensor.defined()) return {};
  return {tensor.data_ptr<float>() + (row * tensor.stride(0)), size};
}

}  // namespace

Reader::Reader(const std::vector<Model>& models, Manifest manifest, const Compute& compute)
    : pipeline_{std::move(manifest)}, compute_(compute) {
  pipeline_.manifest.members.assign(models.size(), {.graph = "the model"});
  for (const Model& model : models) {
    pipeline_.tokenizers.emplace_back(model.tokenizer);
    taggers_.emplace_back(frozen(model.tensors, compute), model.architecture);
  }
}

std::vector<ScoredText> Reader::read(std::span<const std::string_view> texts,
                                     const std::string& title) const {
  const c10::NoGradGuard no_gradients;
  const DetectOptions options;
  std::vector<Job> jobs;
  jobs.reserve(texts.size());
  for (const std::string_view text : texts) jobs.emplace_back(pipeline_, text, options);
  std::vector<ScoredText> scored(texts.size());
  Progress progress(title, texts.size());

  // Each round, one member reads the next window of every text that has one.
  std::vector<std::size_t> waiting(texts.size());
  std::iota(waiting.begin(), waiting.end(), 0);
  std::erase_if(waiting, [&](std::size_t text) { return !jobs[text].next(); });
  for (std::size_t done = texts.size() - waiting.size(); !waiting.empty();) {
    const Tagger& tagger = taggers_[jobs[waiting.front()].next().value_or(Request{}).member];
    std::vector<std::span<const std::int32_t>> windows;
    std::vector<std::size_t> lengths;
    lengths.reserve(waiting.size());
    for (const std::size_t text : waiting) {
      lengths.push_back(windows.emplace_back(jobs[text].next().value_or(Request{}).ids).size());
    }
    std::vector<std::size_t> unfinished;
    for (const auto& batch : batch_by_length(lengths, batch_tokens)) {
      std::vector<std::span<const std::int32_t>> rows(batch.size());
      std::ranges::transform(batch, rows.begin(), [&](std::size_t index) { return windows[index]; });
      const PaddedIds input = pad(rows, compute_);
      const Logits on_device = tagger.forward(input.ids, input.present, {compute_.products});
      const Logits logits{on_host(on_device.tokens), on_host(on_device.post), on_host(on_device.exit)};
      for (std::size_t row = 0; row < batch.size(); ++row) {
        const std::size_t text = waiting[batch[row]];
        jobs[text].accept(row_of(logits.tokens, row, rows[row].size() * logits.tokens.size(2)),
                          row_of(logits.post, row, post_columns));
        for (const float toxicity : row_of(logits.exit, row, 1)) {
          scored[text].exit_logit = std::max(scored[text].exit_logit.value_or(toxicity), toxicity);
        }
        if (jobs[text].next()) {
          unfinished.push_back(text);
        } else {
          progress.show(++done);
        }
      }
    }
    waiting = std::move(unfinished);
  }
  for (std::size_t text = 0; text < texts.size(); ++text) scored[text].reading = jobs[text].reading();
  return scored;
}

}  // namespace barb
