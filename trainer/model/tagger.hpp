// The multi-depth tagger: an encoder, a token head on its last layers, and heads that score the whole post.
#pragma once

#include <optional>
#include <vector>

#include "trainer/model/encoder.hpp"

namespace barb {

// One toxic token makes a post toxic however long it is, so toxicity and the categories pool by
// log-sum-exp. Being foreign is a matter of share, so it pools by the mean.
class PostHead {
 public:
  PostHead(const Tensors& tensors, const std::string& name) : linear_(tensors, name) {}
  [[nodiscard]] at::Tensor forward(const at::Tensor& hidden, const at::Tensor& present) const;
  Graph::Value emit(Graph& graph, const Graph::Value& hidden) const;

 private:
  Linear linear_;
};

struct Logits {
  at::Tensor tokens;  // [batch, tokens, columns]
  at::Tensor post;    // [batch, post_columns]; only when joint
  at::Tensor exit;    // the first layer's estimate of `post`; only with an early exit
};

class Tagger {
 public:
  // Shares the tensors, so training them trains it.
  Tagger(const Tensors& tensors, const Architecture& architecture);

  // The embeddings, then each layer's output.
  [[nodiscard]] std::vector<at::Tensor> hidden_states(const at::Tensor& ids, const at::Tensor& present,
                                                      const Pass& pass) const;
  [[nodiscard]] Logits forward(const at::Tensor& ids, const at::Tensor& present, const Pass& pass) const;
  // Sets the graph's outputs to the token logits and the post logits of one window.
  void emit(Graph& graph, const Graph::Value& ids, const Calibration& calibration) const;

 private:
  void emit_from_second_layer(Graph& graph, const Graph::Value& first, const Calibration& calibration) const;

  std::int64_t depth_;
  Embeddings embeddings_;
  std::vector<EncoderLayer> layers_;
  Linear token_head_;
  std::optional<PostHead> post_head_;
  std::optional<PostHead> exit_head_;
};

// Adds each head that `architecture` needs and `tensors` lacks in the right shape, and drops the others.
void fit_heads(Tensors& tensors, const Architecture& architecture);

// Leaves only the scoring of words, so that a joint model can join an ensemble of plain ones.
void keep_word_head(Tensors& tensors, Architecture& architecture);

}  // namespace barb
