#pragma once

#include <string_view>

namespace barb {

// Refuses an ONNX graph that takes tensors from any file but `weights`, uses a custom operator, or loops.
// ONNX Runtime has no switch for these, and would follow a tensor's location to a file or a memory address.
void check_graph(std::string_view name, std::string_view graph, std::string_view weights);

}  // namespace barb
