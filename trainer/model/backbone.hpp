#pragma once

#include "trainer/model/model.hpp"

namespace barb {

// Reads a Hugging Face checkpoint (config.json, model.safetensors, tokenizer.json), a finished run or a
// bundle.
Model load_backbone(const std::filesystem::path& folder, const std::filesystem::path& tokenizer = {});

// Keeps the first `layers` layers, or all for 0, and the first `positions` positions.
void shorten(Model& model, std::int64_t layers, std::int64_t positions);

// Keeps the word table's `rows`, in that order.
void keep_words(Model& model, const std::vector<std::int64_t>& rows);

// Moves these tokens' vectors a share of the way to their mean.
void blend_words(Model& model, const std::vector<std::int64_t>& rows, double share);

}  // namespace barb
