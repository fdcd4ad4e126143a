#include "trainer/learn/fit.hpp"

#include <c10/core/GradMode.h>

#include <format>

#include "shared/error.hpp"
#include "shared/files/files.hpp"
#include "trainer/data/random.hpp"
#include "trainer/learn/loss.hpp"
#include "trainer/learn/optimizer.hpp"
#include "trainer/progress.hpp"

namespace barb {
namespace {

using Step = std::vector<const Lesson*>;

std::vector<Step> plan_steps(const std::vector<std::vector<Lesson>>& epochs, const Recipe& recipe) {
  Random random(recipe.seed);
  std::vector<Step> steps;
  for (const auto& lessons : epochs) {
    std::vector<std::size_t> lengths;
    lengths.reserve(lessons.size());
    for (const Lesson& lesson : lessons) lengths.push_back(lesson.ids.size());
    auto batches = batch_by_length(lengths, recipe.batch_tokens);
    random.shuffle(batches);
    for (const auto& batch : batches) {
      Step& step = steps.emplace_back();
      for (const std::size_t index : batch) step.push_back(&lessons[index]);
    }
  }
  if (recipe.max_steps > 0 && std::ssize(steps) > recipe.max_steps) steps.resize(recipe.max_steps);
  return steps;
}

// Rises through the warm-up, then falls in a line towards zero.
double learning_rate(const Recipe& recipe, std::size_t step, std::size_t steps) {
  const double rise = std::max(1.0, recipe.warmup * static_cast<double>(steps));
  const double fall = std::max(1.0, static_cast<double>(steps) - rise);
  return recipe.learning_rate *
         std::min({1.0, static_cast<double>(step + 1) / rise, static_cast<double>(steps - step) / fall});
}

// Returns the steps already taken.
std::size_t resume(const Optimizer& optimizer, const std::filesystem::path& checkpoint) {
  if (!std::filesystem::exists(checkpoint)) return 0;
  const c10::NoGradGuard no_gradients;
  const TensorFile saved = read_tensors(checkpoint);
  for (const auto& [name, tensor] : optimizer.state()) tensor.copy_(tensor_named(saved.tensors, name));
  return std::stoul(saved.metadata.at("step"));
}

}  // namespace

void fit(Model& model, const std::vector<std::vector<Lesson>>& epochs, const Recipe& recipe,
         const Compute& compute, const std::filesystem::path& checkpoint) {
  constexpr std::size_t report_steps = 20;
  const auto steps = plan_steps(epochs, recipe);
  if (steps.empty()) throw Error("the recipe's sources hold nothing to train on");
  for (auto& [name, tensor] : model.tensors) tensor = tensor.to(compute.device).contiguous().requires_grad_();
  const Tagger tagger(model.tensors, model.architecture);
  Optimizer optimizer(model.tensors, recipe.weight_decay);
  const Pass pass{compute.products, recipe.encoder_dropout, recipe.head_dropout};

  std::size_t done = resume(optimizer, checkpoint);
  Progress progress("training", steps.size(), done);
  std::vector<at::Tensor> recent_losses;
  std::string note;
  while (done < steps.size()) {
    at::manual_seed(stable_hash(std::format("{} {}", recipe.seed, done)));
    const Batch batch = make_batch(steps[done], recipe.joint, compute);
    const at::Tensor loss =
        loss_of(tagger.forward(batch.input.ids, batch.input.present, pass), batch, recipe);
    loss.backward();
    optimizer.step(learning_rate(recipe, done, steps.size()));
    recent_losses.push_back(loss.detach());

    ++done;
    const bool save = done % recipe.checkpoint_steps == 0 || done == steps.size();
    if (save || done % report_steps == 0) {
      const auto mean = at::stack(std::exchange(recent_losses, {})).mean().item<double>();
      // A bad gradient reaches every tensor through the clipping, so one of them speaks for all.
      if (!std::isfinite(mean + model.tensors.begin()->second.sum().item<double>())) {
        throw Error(std::format("the loss is NaN by step {}; lower \"learning_rate\"", done));
      }
      note = std::format("loss {:.4f}", mean);
    }
    if (save && !checkpoint.empty())
      write_file(checkpoint, serialise({optimizer.state(), {{"step", std::to_string(done)}}}).bytes);
    progress.show(done, note);
  }
}

}  // namespace barb
