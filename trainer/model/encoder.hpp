// The post-norm Transformer of BERT, DistilBERT, MiniLM and RoBERTa. Each forward pass stands beside its
// ONNX emission, and a parity test holds the two together.
#pragma once

#include "trainer/model/architecture.hpp"
#include "trainer/model/graph.hpp"
#include "trainer/model/tensors.hpp"

namespace barb {

// How one forward pass runs. Weights, norms and residuals stay in fp32 whatever `products` is.
struct Pass {
  at::ScalarType products = at::kFloat;
  double encoder_dropout = 0;
  double head_dropout = 0;
};

class Linear {
 public:
  Linear(const Tensors& tensors, std::string name);
  [[nodiscard]] at::Tensor forward(const at::Tensor& input, at::ScalarType type) const;
  Graph::Value emit(Graph& graph, const Graph::Value& input, Scaling scaling = Scaling::whole) const;
  [[nodiscard]] std::int64_t outputs() const { return weight_.size(1); }

 private:
  std::string name_;
  at::Tensor weight_;  // [inputs, outputs]
  at::Tensor bias_;
};

// Normalises the sum of a residual and an update.
class AddNorm {
 public:
  AddNorm(const Tensors& tensors, std::string name, float epsilon);
  [[nodiscard]] at::Tensor forward(const at::Tensor& residual, const at::Tensor& update) const;
  Graph::Value emit(Graph& graph, const Graph::Value& residual, const Graph::Value& update) const;

 private:
  std::string name_;
  at::Tensor weight_;
  at::Tensor bias_;
  float epsilon_;
};

class Embeddings {
 public:
  static constexpr const char* words_name = "embeddings.words";
  static constexpr const char* positions_name = "embeddings.positions";

  Embeddings(const Tensors& tensors, const Architecture& architecture);
  [[nodiscard]] at::Tensor forward(const at::Tensor& ids, const Pass& pass) const;
  Graph::Value emit(Graph& graph, const Graph::Value& ids) const;

 private:
  at::Tensor words_;
  at::Tensor positions_;
  AddNorm norm_;
};

class EncoderLayer {
 public:
  EncoderLayer(const Tensors& tensors, const std::string& name, const Architecture& architecture);
  // `hidden` is [batch, tokens, width]; `present` is [batch, tokens], false on padding.
  [[nodiscard]] at::Tensor forward(const at::Tensor& hidden, const at::Tensor& present,
                                   const Pass& pass) const;
  Graph::Value emit(Graph& graph, const Graph::Value& hidden) const;

 private:
  std::int64_t heads_;
  Linear query_key_value_;
  Linear attention_output_;
  AddNorm attention_norm_;
  Linear expand_;
  Linear contract_;
  AddNorm output_norm_;
};

std::string layer_name(std::int64_t index);

}  // namespace barb
