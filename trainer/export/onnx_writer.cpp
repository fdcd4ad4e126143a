#include "trainer/export/onnx_writer.hpp"

#include <onnx/onnx_pb.h>

#include "shared/detect/job.hpp"

namespace barb {
namespace {

constexpr int ir_version = 8;
constexpr int opset = 17;

onnx::TypeProto::Tensor& declare(onnx::ValueInfoProto& value, const std::string& name, int type) {
  value.set_name(name);
  auto& tensor = *value.mutable_type()->mutable_tensor_type();
  tensor.set_elem_type(type);
  return tensor;
}

void write_nodes(const Graph& graph, onnx::GraphProto& proto);

void write_attribute(const Graph::Attribute& value, onnx::AttributeProto& proto) {
  if (const auto* integer = std::get_if<std::int64_t>(&value)) {
    proto.set_type(onnx::AttributeProto::INT);
    proto.set_i(*integer);
  } else if (const auto* real = std::get_if<float>(&value)) {
    proto.set_type(onnx::AttributeProto::FLOAT);
    proto.set_f(*real);
  } else if (const auto* integers = std::get_if<Graph::Integers>(&value)) {
    proto.set_type(onnx::AttributeProto::INTS);
    proto.mutable_ints()->Assign(integers->begin(), integers->end());
  } else {
    const Graph& branch = *std::get<std::shared_ptr<const Graph>>(value);
    proto.set_type(onnx::AttributeProto::GRAPH);
    proto.mutable_g()->set_name(proto.name());
    write_nodes(branch, *proto.mutable_g());
    for (const auto& output : branch.outputs) {
      declare(*proto.mutable_g()->add_output(), output, onnx::TensorProto::FLOAT);
    }
  }
}

void write_nodes(const Graph& graph, onnx::GraphProto& proto) {
  for (const Graph::Node& node : graph.nodes) {
    auto& written = *proto.add_node();
    written.set_op_type(node.op);
    written.set_domain(node.domain);
    written.mutable_input()->Assign(node.inputs.begin(), node.inputs.end());
    written.mutable_output()->Assign(node.outputs.begin(), node.outputs.end());
    for (const auto& [name, value] : node.attributes) {
      auto& attribute = *written.add_attribute();
      attribute.set_name(name);
      write_attribute(value, attribute);
    }
  }
}

onnx::TensorProto& add_initializer(onnx::GraphProto& proto, const std::string& name,
                                   const Graph::Integers& shape) {
  auto& tensor = *proto.add_initializer();
  tensor.set_name(name);
  tensor.mutable_dims()->Assign(shape.begin(), shape.end());
  return tensor;
}

void write_constant(const Graph::Constant& constant, onnx::TensorProto& tensor) {
  if (const auto* integers = std::get_if<Graph::Integers>(&constant.values)) {
    tensor.set_data_type(onnx::TensorProto::INT64);
    tensor.mutable_int64_data()->Assign(integers->begin(), integers->end());
  } else {
    const auto& floats = std::get<std::vector<float>>(constant.values);
    tensor.set_data_type(onnx::TensorProto::FLOAT);
    tensor.mutable_float_data()->Assign(floats.begin(), floats.end());
  }
}

void write_reference(Storage storage, const std::string& file, const ExternalTensor& place,
                     onnx::TensorProto& tensor) {
  static const std::map<Storage, int> types = {{Storage::fp32, onnx::TensorProto::FLOAT},
                                               {Storage::fp16, onnx::TensorProto::FLOAT16},
                                               {Storage::int8, onnx::TensorProto::INT8}};
  tensor.set_data_type(types.at(storage));
  tensor.set_data_location(onnx::TensorProto::EXTERNAL);
  for (const auto& [key, value] : {std::pair{"location", file},
                                   {"offset", std::to_string(place.offset)},
                                   {"length", std::to_string(place.bytes)}}) {
    auto& entry = *tensor.add_external_data();
    entry.set_key(key);
    entry.set_value(value);
  }
}

}  // namespace

std::string to_onnx(const Graph& graph, const std::string& weights,
                    const std::map<std::string, ExternalTensor>& tensors) {
  onnx::ModelProto model;
  model.set_ir_version(ir_version);
  model.set_producer_name("barb-train");
  model.add_opset_import()->set_version(opset);
  auto& contrib = *model.add_opset_import();
  contrib.set_domain(contrib_domain);
  contrib.set_version(1);

  auto& proto = *model.mutable_graph();
  proto.set_name("tagger");
  auto& shape = *declare(*proto.add_input(), ids_input, onnx::TensorProto::INT32).mutable_shape();
  shape.add_dim()->set_dim_value(1);
  shape.add_dim()->set_dim_param("tokens");

  Graph named = graph;
  named.add({"Identity", {graph.outputs.at(0)}, {token_output}}, 1);
  named.add({"Identity", {graph.outputs.at(1)}, {post_output}}, 1);
  write_nodes(named, proto);
  for (const char* output : {token_output, post_output})
    declare(*proto.add_output(), output, onnx::TensorProto::FLOAT);

  // Branches' tensors stand in the main graph too: ONNX Runtime loads external data from memory only there.
  const Graph::Scope& scope = graph.scope();
  for (const auto& [name, constant] : scope.constants) {
    write_constant(constant, add_initializer(proto, name, constant.shape));
  }
  for (const std::string& name : scope.used) {
    const ExternalTensor& place = tensors.at(name);
    write_reference(scope.stored.at(name), weights, place, add_initializer(proto, name, place.shape));
  }
  return model.SerializeAsString();
}

}  // namespace barb
