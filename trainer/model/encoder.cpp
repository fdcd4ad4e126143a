#include "trainer/model/encoder.hpp"

#include <cmath>
#include <limits>

namespace barb {
namespace {

at::Tensor dropout(const at::Tensor& input, double rate) { return at::dropout(input, rate, rate > 0); }

// All three are [batch, heads, tokens, head width].
at::Tensor attend(const at::Tensor& query, const at::Tensor& key, const at::Tensor& value,
                  const at::Tensor& present, double dropout_rate) {
  const at::Tensor mask = present.unsqueeze(1).unsqueeze(1);
  if (query.is_cuda()) return at::scaled_dot_product_attention(query, key, value, mask, dropout_rate);
  // On a CPU the plain form trains faster than the fused one.
  at::Tensor scores =
      at::matmul(query / std::sqrt(static_cast<double>(query.size(-1))), key.transpose(-1, -2));
  const at::Tensor padding =
      at::zeros_like(mask, scores.options()).masked_fill_(~mask, -std::numeric_limits<float>::infinity());
  return at::matmul(dropout(at::softmax(scores.add_(padding), -1), dropout_rate), value);
}

}  // namespace

std::string layer_name(std::int64_t index) { return "layers." + std::to_string(index); }

Linear::Linear(const Tensors& tensors, std::string name)
    : name_(std::move(name)),
      weight_(tensor_named(tensors, name_ + ".weight")),
      bias_(tensor_named(tensors, name_ + ".bias")) {}

at::Tensor Linear::forward(const at::Tensor& input, at::ScalarType type) const {
  return at::linear(input.to(type), weight_.to(type).t(), bias_.to(type));
}

Graph::Value Linear::emit(Graph& graph, const Graph::Value& input, Scaling scaling) const {
  return graph.product(input, name_ + ".weight", name_ + ".bias", scaling);
}

AddNorm::AddNorm(const Tensors& tensors, std::string name, float epsilon)
    : name_(std::move(name)),
      weight_(tensor_named(tensors, name_ + ".weight")),
      bias_(tensor_named(tensors, name_ + ".bias")),
      epsilon_(epsilon) {}

at::Tensor AddNorm::forward(const at::Tensor& residual, const at::Tensor& update) const {
  return at::layer_norm(residual + update, weight_.sizes(), weight_, bias_, epsilon_);
}

Graph::Value AddNorm::emit(Graph& graph, const Graph::Value& residual, const Graph::Value& update) const {
  return graph.add("SkipLayerNormalization",
                   {residual, update, graph.tensor(name_ + ".weight"), graph.tensor(name_ + ".bias")},
                   {{"epsilon", epsilon_}}, contrib_domain);
}

Embeddings::Embeddings(const Tensors& tensors, const Architecture& architecture)
    : words_(tensor_named(tensors, words_name)),
      positions_(tensor_named(tensors, positions_name)),
      norm_(tensors, "embeddings.norm", architecture.epsilon) {}

at::Tensor Embeddings::forward(const at::Tensor& ids, const Pass& pass) const {
  return dropout(norm_.forward(at::embedding(words_, ids), positions_.narrow(0, 0, ids.size(1))),
                 pass.encoder_dropout);
}

Graph::Value Embeddings::emit(Graph& graph, const Graph::Value& ids) const {
  const auto length = graph.add("Shape", {ids}, {{"start", std::int64_t{1}}});
  const auto positions = graph.add("Slice", {graph.tensor(positions_name), graph.integers({0}), length});
  return norm_.emit(graph, graph.lookup(words_name, ids), positions);
}

EncoderLayer::EncoderLayer(const Tensors& tensors, const std::string& name, const Architecture& architecture)
    : heads_(architecture.attention_heads),
      query_key_value_(tensors, name + ".query_key_value"),
      attention_output_(tensors, name + ".attention_output"),
      attention_norm_(tensors, name + ".attention_norm", architecture.epsilon),
      expand_(tensors, name + ".expand"),
      contract_(tensors, name + ".contract"),
      output_norm_(tensors, name + ".output_norm", architecture.epsilon) {}

at::Tensor EncoderLayer::forward(const at::Tensor& hidden, const at::Tensor& present,
                                 const Pass& pass) const {
  const auto parts = query_key_value_.forward(hidden, pass.products)
                         .view({hidden.size(0), hidden.size(1), 3, heads_, -1})
                         .permute({2, 0, 3, 1, 4})
                         .unbind(0);
  const at::Tensor context = attend(parts[0], parts[1], parts[2], present, pass.encoder_dropout)
                                 .transpose(1, 2)
                                 .reshape(hidden.sizes());
  const at::Tensor attended = attention_norm_.forward(
      hidden, dropout(attention_output_.forward(context, pass.products), pass.encoder_dropout));
  const at::Tensor inner = at::gelu(expand_.forward(attended, pass.products));
  return output_norm_.forward(attended,
                              dropout(contract_.forward(inner, pass.products), pass.encoder_dropout));
}

Graph::Value EncoderLayer::emit(Graph& graph, const Graph::Value& hidden) const {
  const std::int64_t width = attention_output_.outputs();
  const auto parts = graph.split(query_key_value_.emit(graph, hidden), {width, width, width});
  const auto context = graph.add("MultiHeadAttention", parts, {{"num_heads", heads_}}, contrib_domain);
  const auto attended = attention_norm_.emit(graph, hidden, attention_output_.emit(graph, context));
  const auto inner =
      graph.add("Gelu", {expand_.emit(graph, attended, Scaling::per_token)}, {}, contrib_domain);
  return output_norm_.emit(graph, attended, contract_.emit(graph, inner, Scaling::per_token));
}

}  // namespace barb
