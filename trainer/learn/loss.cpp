#include "trainer/learn/loss.hpp"

#include <algorithm>

namespace barb {
namespace {

// Against one token's toxicity, which weighs 1.
constexpr double token_category_weight = 0.3;
// Against the post's toxicity.
constexpr double post_category_weight = 0.15;
constexpr double exit_weight = 0.4;

at::Tensor cross_entropy(const at::Tensor& logits, const at::Tensor& targets) {
  return at::binary_cross_entropy_with_logits(logits, targets.nan_to_num(), {}, {}, at::Reduction::None) *
         ~targets.isnan();
}

at::Tensor post_loss(const at::Tensor& logits, const at::Tensor& targets) {
  const at::Tensor losses = cross_entropy(logits, targets);
  return losses.select(-1, toxicity_column).sum() +
         post_category_weight * losses.slice(-1, first_category_column).sum();
}

}  // namespace

Batch make_batch(const std::vector<const Lesson*>& lessons, bool joint, const Compute& compute) {
  std::vector<std::span<const std::int32_t>> windows;
  windows.reserve(lessons.size());
  for (const Lesson* lesson : lessons) windows.emplace_back(lesson->ids);
  const PaddedIds input = pad(windows, compute);
  const std::int64_t length = input.ids.size(1);
  const std::int64_t columns = joint ? token_columns : 1;
  const at::Tensor tokens = at::full({std::ssize(lessons), length, columns}, unknown);
  const at::Tensor posts = at::empty({std::ssize(lessons), post_columns});
  auto* token_row = tokens.data_ptr<float>();
  auto* post_row = posts.data_ptr<float>();
  for (const Lesson* lesson : lessons) {
    for (std::size_t token = 1; lesson->tokens_known && token + 1 < lesson->ids.size(); ++token) {
      token_row[token * columns] = 0;
    }
    for (const auto& [token, targets] : lesson->marked)
      std::copy_n(targets.begin(), columns, token_row + (token * columns));
    token_row += length * columns;
    post_row = std::ranges::copy(lesson->post, post_row).out;
  }
  return {input, compute.upload(tokens), compute.upload(posts)};
}

at::Tensor loss_of(const Logits& logits, const Batch& batch, const Recipe& recipe) {
  const at::Tensor toxicity = batch.token_targets.select(-1, toxicity_column);
  const at::Tensor smoothed = toxicity * (1 - recipe.label_smoothing) + recipe.label_smoothing / 2;
  // Words that must also say whether their post is toxic rank one another less well.
  const at::Tensor in_clean_post = batch.post_targets.select(-1, toxicity_column).unsqueeze(-1) < 0.5;
  const at::Tensor weights = 1 + (recipe.clean_word_weight - 1) * in_clean_post;
  at::Tensor loss = (cross_entropy(logits.tokens.select(-1, toxicity_column), smoothed) * weights).sum();
  if (logits.post.defined()) {
    // A token's category matters as much as the token is toxic.
    const at::Tensor categories = cross_entropy(logits.tokens.slice(-1, first_category_column),
                                                batch.token_targets.slice(-1, first_category_column));
    loss = loss + token_category_weight * (categories.sum(-1) * toxicity.nan_to_num()).sum() +
           recipe.post_weight * post_loss(logits.post, batch.post_targets);
  }
  if (logits.exit.defined()) {
    // The exit imitates the last layer, so that one calibration serves both.
    loss = loss + exit_weight * recipe.post_weight * post_loss(logits.exit, logits.post.detach().sigmoid());
  }
  return loss / static_cast<double>(recipe.batch_tokens);
}

}  // namespace barb
