#include "trainer/learn/optimizer.hpp"

#include <c10/core/GradMode.h>

namespace barb {

Optimizer::Optimizer(const Tensors& parameters, double weight_decay)
    : groups_{{{0}, {weight_decay}}},
      steps_(at::zeros({}, parameters.begin()->second.options())),
      state_(parameters) {
  state_["adam.steps"] = steps_;
  for (const auto& [name, parameter] : parameters) {
    Group& group = groups_[parameter.dim() > 1 ? 1 : 0];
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
  std::array<std::vector<at::Tensor>, 2> gradients;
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
                      std::vector(group.parameters.size(), steps_), learning_rate, beta1, beta2,
                      group.weight_decay, epsilon, /*amsgrad=*/false, /*maximize=*/false, divisor);
  }
}

}  // namespace barb
