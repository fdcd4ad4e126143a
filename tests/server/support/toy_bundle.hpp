// A real bundle whose graph is a lookup table, so that tests know its answers whatever the default model
// says.
#pragma once

#include <filesystem>
#include <string>

namespace barb::testing {

// Marks "idiot" as an insult, marks "fool" only at high sensitivity, and finds "bonjour" foreign.
struct ToyBundle {
  std::string name = "toy";
  std::string tensor_location = "weights.bin";
  std::string domain;
  std::string extra_operator = "Identity";
  bool gives_nan = false;

  // Returns `folder`.
  std::string write(const std::filesystem::path& folder) const;
};

}  // namespace barb::testing
