#include "trainer/model/graph.hpp"

namespace barb {

Graph::Value Graph::fresh_name() { return "v" + std::to_string(scope_->values++); }

std::vector<Graph::Value> Graph::add(Node node, std::size_t output_count) {
  while (node.outputs.size() < output_count) node.outputs.push_back(fresh_name());
  return nodes.emplace_back(std::move(node)).outputs;
}

Graph::Value Graph::add(std::string op, std::vector<Value> inputs, Attributes attributes,
                        std::string domain) {
  return add({std::move(op), std::move(inputs), {}, std::move(attributes), std::move(domain)}, 1).front();
}

std::vector<Graph::Value> Graph::split(const Value& value, const Integers& sizes) {
  return add({"Split", {value, integers(sizes)}, {}, {{"axis", std::int64_t{-1}}}}, sizes.size());
}

Graph::Value Graph::integers(Integers values) {
  const Integers shape = {static_cast<std::int64_t>(values.size())};
  return scope_->constants.emplace(fresh_name(), Constant{shape, std::move(values)}).first->first;
}

Graph::Value Graph::floats(Integers shape, std::vector<float> values) {
  return scope_->constants.emplace(fresh_name(), Constant{std::move(shape), std::move(values)}).first->first;
}

Graph::Value Graph::stored(const std::string& name) { return *scope_->used.insert(name).first; }

Graph::Value Graph::to_float(const Value& value) {
  constexpr std::int64_t onnx_float = 1;
  return add("Cast", {value}, {{"to", onnx_float}});
}

// Cast and Mul, not DequantizeLinear, because ONNX Runtime folds only these into a constant.
Graph::Value Graph::tensor(const std::string& name) {
  const Storage storage = scope_->stored.at(name);
  if (storage == Storage::fp32) return stored(name);
  const Value cast = to_float(stored(name));
  return storage == Storage::fp16 ? cast : add("Mul", {cast, stored(name + scale_suffix)});
}

Graph::Value Graph::product(const Value& input, const std::string& matrix, const std::string& bias,
                            Scaling scaling) {
  if (scope_->stored.at(matrix) != Storage::int8 || !scope_->integer_products) {
    const Value product = add("MatMul", {input, tensor(matrix)});
    return add("Add", {product, tensor(bias)});
  }
  const auto integer_product = [&](const Value& rows, const Value& addend) {
    return add("DynamicQuantizeMatMul", {rows, stored(matrix), stored(matrix + scale_suffix), "", addend}, {},
               contrib_domain);
  };
  if (scaling == Scaling::whole) return integer_product(input, tensor(bias));
  constexpr float least_peak = 0.25F;  // a token whose activations are all negative must not divide by zero
  const Value highest = add("ReduceMax", {input}, {{"axes", Integers{-1}}});
  const Value peak = add("Max", {highest, floats({1}, {least_peak})});
  const Value product = integer_product(add("Div", {input, peak}), "");
  return add("Add", {add("Mul", {product, peak}), tensor(bias)});
}

Graph::Value Graph::lookup(const std::string& table, const Value& ids) {
  const Storage storage = scope_->stored.at(table);
  Value rows = add("Gather", {stored(table), ids});
  if (storage != Storage::fp32) rows = to_float(rows);
  return storage == Storage::int8 ? add("Mul", {rows, add("Gather", {stored(table + scale_suffix), ids})})
                                  : rows;
}

}  // namespace barb
