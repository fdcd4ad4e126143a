// Walks the protobuf wire format. ONNX's own classes would clash with the copy inside ONNX Runtime.
#include "shared/bundle/graph_check.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>

#include "shared/error.hpp"

namespace barb {
namespace {

enum class Kind : std::uint8_t {
  model,
  graph,
  node,
  attribute,
  sparse_tensor,
  tensor,
  external_entry,
  entry_key,
  entry_value,
  operator_name,
  domain,
  function
};

struct Field {
  Kind parent;
  std::uint64_t number;
  Kind kind;
};

// Every path in onnx.proto from a model to a tensor or an operator.
using enum Kind;
constexpr auto fields = std::to_array<Field>({
    {model, 7, graph},
    {model, 25, function},
    {graph, 1, node},
    {graph, 5, tensor},
    {graph, 15, sparse_tensor},
    {node, 4, operator_name},
    {node, 5, attribute},
    {node, 7, domain},
    {attribute, 5, tensor},
    {attribute, 6, graph},
    {attribute, 10, tensor},
    {attribute, 11, graph},
    {attribute, 22, sparse_tensor},
    {attribute, 23, sparse_tensor},
    {sparse_tensor, 1, tensor},
    {sparse_tensor, 2, tensor},
    {tensor, 13, external_entry},
    {external_entry, 1, entry_key},
    {external_entry, 2, entry_value},
});

constexpr auto domains = std::to_array<std::string_view>({"", "ai.onnx", "com.microsoft"});
constexpr auto refused_operators =
    std::to_array<std::string_view>({"Loop", "Scan", "SequenceMap", "BeamSearch", "WhisperBeamSearch",
                                     "GreedySearch", "Sampling", "EPContext"});

class GraphCheck {
 public:
  GraphCheck(std::string_view name, std::string_view weights) : name_(name), weights_(weights) {}

  void walk(Kind kind, std::string_view message, int depth) const {
    constexpr int max_depth = 32;
    require(depth < max_depth, "is nested too deeply");
    std::string_view key;
    std::string_view value;
    while (!message.empty()) {
      const auto tag = read_varint(message);
      require(tag >> 32U == 0, damaged);  // protobuf would drop the high bits, and read another field
      const auto bytes = read_value(message, tag & 7U);
      const auto* field = std::ranges::find_if(
          fields, [&](const Field& known) { return known.parent == kind && known.number == tag >> 3U; });
      if (field == fields.end()) continue;
      require((tag & 7U) == length_delimited, damaged);
      if (field->kind == entry_key) {
        key = bytes;
      } else if (field->kind == entry_value) {
        value = bytes;
      } else {
        check(field->kind, bytes, depth + 1);
      }
    }
    require(key != "location" || value == weights_, "takes a tensor from outside the bundle's weights");
  }

 private:
  static constexpr std::uint64_t length_delimited = 2;
  static constexpr std::string_view damaged = "is damaged: it is not an ONNX graph";

  void require(bool condition, std::string_view problem) const {
    if (!condition) throw Error(std::string(name_) + ": " + std::string(problem));
  }

  void check(Kind kind, std::string_view bytes, int depth) const {
    require(kind != function, "defines an operator of its own");
    if (kind == domain) {
      require(std::ranges::count(domains, bytes) == 1, "uses a custom operator");
    } else if (kind == operator_name) {
      require(std::ranges::count(refused_operators, bytes) == 0,
              "may not use the operator " + std::string(bytes));
    } else {
      walk(kind, bytes, depth);
    }
  }

  std::string_view take(std::string_view& message, std::uint64_t count) const {
    require(count <= message.size(), damaged);
    const auto bytes = message.substr(0, count);
    message.remove_prefix(count);
    return bytes;
  }

  std::uint64_t read_varint(std::string_view& message) const {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
      require(shift < 64, damaged);
      const auto byte = static_cast<unsigned char>(take(message, 1)[0]);
      value |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return value;
    }
  }

  std::string_view read_value(std::string_view& message, std::uint64_t wire_type) const {
    constexpr std::uint64_t varint = 0, fixed64 = 1, fixed32 = 5;
    if (wire_type == length_delimited) return take(message, read_varint(message));
    if (wire_type == varint) {
      read_varint(message);
      return {};
    }
    require(wire_type == fixed64 || wire_type == fixed32, damaged);
    return take(message, wire_type == fixed64 ? 8 : 4);
  }

  std::string_view name_;
  std::string_view weights_;
};

}  // namespace

void check_graph(std::string_view name, std::string_view graph, std::string_view weights) {
  GraphCheck(name, weights).walk(Kind::model, graph, 0);
}

}  // namespace barb
