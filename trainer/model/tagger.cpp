#include "trainer/model/tagger.hpp"

#include <limits>

#include "shared/detect/reading.hpp"

namespace barb {
namespace {

constexpr const char* token_head = "heads.token";
constexpr const char* post_head = "heads.post";
constexpr const char* exit_head = "heads.exit";
constexpr auto pooled_columns = static_cast<std::int64_t>(foreign_column);

Graph::Value emit_calibrated(Graph& graph, const Graph::Value& post, const Calibration& calibration) {
  std::vector<float> slopes(2 * post_columns, 1);
  std::vector<float> intercepts(2 * post_columns, 0);
  slopes[toxicity_column] = calibration.slope;
  intercepts[toxicity_column] = calibration.intercept;
  slopes[post_columns + toxicity_column] = calibration.steep_slope;
  intercepts[post_columns + toxicity_column] = calibration.steep_intercept;
  const auto scaled = graph.add("Mul", {post, graph.floats({2, post_columns}, slopes)});
  const auto lines = graph.add("Add", {scaled, graph.floats({2, post_columns}, intercepts)});
  return graph.add("ReduceMax", {lines}, {{"axes", Graph::Integers{0}}});
}

Graph::Value emit_empty(Graph& graph, const Graph::Integers& shape) {
  return graph.add("Identity", {graph.floats(shape, {})});
}

void fit_head(Tensors& tensors, const std::string& name, bool wanted, std::int64_t inputs,
              std::int64_t outputs) {
  const auto found = tensors.find(name + ".weight");
  if (wanted && found != tensors.end() && found->second.sizes() == at::IntArrayRef{inputs, outputs}) return;
  tensors.erase(name + ".weight");
  tensors.erase(name + ".bias");
  if (!wanted) return;
  // Most tokens are clean; starting there spares the encoder a violent first few steps.
  constexpr float clean_logit = -3.5F;
  tensors[name + ".weight"] = at::randn({inputs, outputs}) * 0.02;
  tensors[name + ".bias"] = at::full({outputs}, clean_logit);
}

}  // namespace

at::Tensor PostHead::forward(const at::Tensor& hidden, const at::Tensor& present) const {
  const auto parts = linear_.forward(hidden, at::kFloat).split_with_sizes({pooled_columns, 1}, -1);
  const at::Tensor padding = ~present.unsqueeze(-1);
  return at::cat({parts[0].masked_fill(padding, -std::numeric_limits<float>::infinity()).logsumexp(1),
                  parts[1].masked_fill(padding, 0).sum(1) / present.sum(1, true)},
                 -1);
}

Graph::Value PostHead::emit(Graph& graph, const Graph::Value& hidden) const {
  const auto parts = graph.split(linear_.emit(graph, hidden), {pooled_columns, 1});
  const Graph::Attributes over_tokens = {{"axes", Graph::Integers{1}}, {"keepdims", std::int64_t{0}}};
  return graph.add("Concat",
                   {graph.add("ReduceLogSumExp", {parts[0]}, over_tokens),
                    graph.add("ReduceMean", {parts[1]}, over_tokens)},
                   {{"axis", std::int64_t{-1}}});
}

Tagger::Tagger(const Tensors& tensors, const Architecture& architecture)
    : depth_(architecture.depth), embeddings_(tensors, architecture), token_head_(tensors, token_head) {
  for (std::int64_t index = 0; index < architecture.layers; ++index) {
    layers_.emplace_back(tensors, layer_name(index), architecture);
  }
  if (architecture.joint) post_head_.emplace(tensors, post_head);
  if (architecture.early_exit) exit_head_.emplace(tensors, exit_head);
}

std::vector<at::Tensor> Tagger::hidden_states(const at::Tensor& ids, const at::Tensor& present,
                                              const Pass& pass) const {
  std::vector<at::Tensor> states = {embeddings_.forward(ids, pass)};
  for (const EncoderLayer& layer : layers_) states.push_back(layer.forward(states.back(), present, pass));
  return states;
}

Logits Tagger::forward(const at::Tensor& ids, const at::Tensor& present, const Pass& pass) const {
  const auto states = hidden_states(ids, present, pass);
  const at::Tensor features = at::cat(at::TensorList(states).slice(states.size() - depth_), -1);
  Logits logits{
      token_head_.forward(at::dropout(features, pass.head_dropout, pass.head_dropout > 0), at::kFloat)};
  if (post_head_) logits.post = post_head_->forward(states.back(), present);
  if (exit_head_) logits.exit = exit_head_->forward(states[1], present);
  return logits;
}

void Tagger::emit(Graph& graph, const Graph::Value& ids, const Calibration& calibration) const {
  const auto first = layers_.front().emit(graph, embeddings_.emit(graph, ids));
  if (!exit_head_) {
    emit_from_second_layer(graph, first, calibration);
    return;
  }
  const auto estimate = exit_head_->emit(graph, first);
  const auto toxicity =
      graph.add("Gather", {estimate, graph.integers({toxicity_column})}, {{"axis", std::int64_t{1}}});
  const auto plainly_clean = graph.add("Less", {toxicity, graph.floats({1}, {calibration.exit_below})});
  auto stop = std::make_shared<Graph>(graph.branch());
  stop->outputs = {emit_empty(*stop, {1, 0, token_columns}), emit_calibrated(*stop, estimate, calibration)};
  auto go_on = std::make_shared<Graph>(graph.branch());
  emit_from_second_layer(*go_on, first, calibration);
  graph.outputs = graph.add({"If", {plainly_clean}, {}, {{"then_branch", stop}, {"else_branch", go_on}}}, 2);
}

void Tagger::emit_from_second_layer(Graph& graph, const Graph::Value& first,
                                    const Calibration& calibration) const {
  std::vector<Graph::Value> states = {first};
  for (std::size_t index = 1; index < layers_.size(); ++index) {
    states.push_back(layers_[index].emit(graph, states.back()));
  }
  const auto features =
      graph.add("Concat", std::vector(states.end() - depth_, states.end()), {{"axis", std::int64_t{-1}}});
  graph.outputs = {token_head_.emit(graph, features),
                   post_head_ ? emit_calibrated(graph, post_head_->emit(graph, states.back()), calibration)
                              : emit_empty(graph, {1, 0})};
}

void fit_heads(Tensors& tensors, const Architecture& architecture) {
  const std::int64_t width = tensor_named(tensors, Embeddings::words_name).size(1);
  fit_head(tensors, token_head, true, width * architecture.depth, architecture.joint ? token_columns : 1);
  fit_head(tensors, post_head, architecture.joint, width, post_columns);
  fit_head(tensors, exit_head, architecture.early_exit, width, post_columns);
}

void keep_word_head(Tensors& tensors, Architecture& architecture) {
  for (const char* part : {".weight", ".bias"}) {
    at::Tensor& tensor = tensors.at(std::string(token_head) + part);
    tensor = tensor.narrow(-1, toxicity_column, 1).contiguous();
  }
  architecture.joint = architecture.early_exit = false;
  fit_heads(tensors, architecture);
}

}  // namespace barb
