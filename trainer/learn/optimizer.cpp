#include "trainer/learn/optimizer.hpp"

#include <c10/core/GradMode.h>

namespace barb {
namespace {

// The heads start from nothing, and at the encoder's pace they never grow confident.
constexpr double head_rate = 8;

}  // namespace

Optimizer::Optimizer(const Tensors& parameters, double weight_decay)
    : groups_{{{0}, {weight_decay}, {weight_decay, head_rate}}},
      steps_(at::zeros({}, parameters.begin()->second.options())),
      state_(parameters) {
  state_["adam.steps"] = steps_;
  for (const auto& [name, parameter] : parameters) {
    Group& group = name.starts_with("heads.") ? groups_.back() : groups_[parameter.dim() > 1 ? 1 : 0];
    group.parameters.push_back(parameter);
    state_["adam.mean." + name] = group.means.emplace_back(at::zeros_like(parameter));
    state_["adam.square." + name] = group.squares.emplace_back(at::zeros_like(parameter));
  }
}

void Optimizer::step(double learning_rate) {
  constexpr double beta1 = 0.9;
  constexpr double beta2 = 0.999;
  constexpr double epsilon = 1e-8;
  const c10::NoGradGuard no_gradients;
  std::vector<std::vector<at::Tensor>> gradients(groups_.size());
  std::vector<at::Tensor> squared_norms;
  for (std::size_t index = 0; index < groups_.size(); ++index) {
    for (const at::Tensor& parameter : groups_[index].parameters) {
      const at::Tensor flat = gradients[index].emplace_back(std::move(parameter.mutable_grad())).view(-1);
      squared_norms.push_back(flat.dot(flat));
    }
  }
  const at::Tensor divisor = at::stack(squared_norms).sum().sqrt().clamp_min(1);
  steps_.add_(1);
  for (std::size_t index = 0; index < groups_.size(); ++index) {
    const Group& group = groups_[index];
    at::_fused_adamw_(group.parameters, gradients[index], group.means, group.squares, {},
                      std::vector(group.parameters.size(), steps_), group.rate * learning_rate, beta1, beta2,
                      group.weight_decay, epsilon, /*amsgrad=*/false, /*maximize=*/false, divisor);
  }
}

}  // namespace barb
