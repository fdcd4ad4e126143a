// hidden_states BACKBONE INPUTS OUTPUTS: the encoder's fp32 states for a padded batch, as safetensors.
#include "shared/files/files.hpp"
#include "trainer/model/backbone.hpp"
#include "trainer/model/tagger.hpp"

int main(int argc, char** argv) {
  using namespace barb;
  if (argc != 4) return 2;
  Model model = load_backbone(argv[1]);
  fit_heads(model.tensors, model.architecture);
  const Tensors inputs = read_tensors(argv[2]).tensors;
  const auto states =
      Tagger(model.tensors, model.architecture).hidden_states(inputs.at("ids"), inputs.at("mask") == 1, {});
  write_file(argv[3], serialise({{{"states", at::stack(states)}}}).bytes);
}
