#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "trainer/model/graph.hpp"

namespace barb {

// Where a graph finds one tensor in the bundle's weights file.
struct ExternalTensor {
  Graph::Integers shape;
  std::size_t offset = 0;
  std::size_t bytes = 0;
};

// The ONNX model of a tagger's graph, which refers to its tensors in the file named `weights`.
std::string to_onnx(const Graph& graph, const std::string& weights,
                    const std::map<std::string, ExternalTensor>& tensors);

}  // namespace barb
