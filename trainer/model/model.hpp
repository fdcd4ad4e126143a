// A model at rest. A finished run and a bundle both keep one as weights.safetensors and tokenizer.json.
#pragma once

#include "trainer/model/architecture.hpp"
#include "trainer/model/graph.hpp"
#include "trainer/model/tensors.hpp"

namespace barb {

struct Model {
  Architecture architecture;
  Tensors tensors;  // fp32
  std::string tokenizer;
};

// The model's tensors as a file stores them. int8 covers the word table and the layers' matrices.
TensorFile pack(const Model& model, Storage storage);
// Refuses a bundle whose files are not those that its manifest lists.
Model load_model(const std::filesystem::path& folder);
void save_model(const Model& model, const std::filesystem::path& folder);

}  // namespace barb
