#pragma once

#include <vector>

#include "trainer/data/targets.hpp"
#include "trainer/learn/device.hpp"
#include "trainer/model/tagger.hpp"

namespace barb {

struct Batch {
  PaddedIds input;
  at::Tensor token_targets;  // [batch, tokens, columns]; NaN where unknown
  at::Tensor post_targets;   // [batch, post_columns]
};

Batch make_batch(const std::vector<const Lesson*>& lessons, bool joint, const Compute& compute);

// Binary cross-entropy on every known target, per token of a full batch.
at::Tensor loss_of(const Logits& logits, const Batch& batch, const Recipe& recipe);

}  // namespace barb
