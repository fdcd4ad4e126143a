#include "shared/bundle/graph_check.hpp"
#include "tests/fuzz/target.hpp"

void fuzz(std::string_view input) { barb::check_graph("graph.onnx", input, "weights.safetensors"); }
