// An ONNX graph as plain data, so that modules can describe themselves without protobuf.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <variant>
#include <vector>

namespace barb {

enum class Storage : std::uint8_t { fp32, fp16, int8 };

// An int8 product quantises its whole input with one scale. Where a few tokens have huge activations, that
// rounds away the rest, so each token is first divided by its own peak.
enum class Scaling : std::uint8_t { whole, per_token };

// An int8 tensor NAME comes with a float tensor NAME + scale_suffix.
inline constexpr const char* scale_suffix = ".scale";
inline constexpr const char* contrib_domain = "com.microsoft";

class Graph {
 public:
  using Value = std::string;
  using Integers = std::vector<std::int64_t>;
  using Attribute = std::variant<std::int64_t, float, Integers, std::shared_ptr<const Graph>>;
  using Attributes = std::map<std::string, Attribute>;

  struct Node {
    std::string op;
    std::vector<Value> inputs;
    std::vector<Value> outputs;
    Attributes attributes;
    std::string domain;
  };

  struct Constant {
    Integers shape;
    std::variant<Integers, std::vector<float>> values;
  };

  // Shared by a graph and its branches.
  struct Scope {
    std::map<std::string, Storage> stored;
    bool integer_products = true;  // false dequantises the weights once, for devices with no int8 operators
    std::set<std::string> used;
    std::map<Value, Constant> constants;
    std::size_t values = 0;
  };

  explicit Graph(std::shared_ptr<Scope> scope) : scope_(std::move(scope)) {}

  Value add(std::string op, std::vector<Value> inputs, Attributes attributes = {}, std::string domain = {});
  std::vector<Value> add(Node node, std::size_t output_count);
  std::vector<Value> split(const Value& value, const Integers& sizes);  // along the last axis
  Value integers(Integers values);
  Value floats(Integers shape, std::vector<float> values);

  // A stored tensor, as floats.
  Value tensor(const std::string& name);
  // `input` times the stored matrix, plus the stored bias.
  Value product(const Value& input, const std::string& matrix, const std::string& bias, Scaling scaling);
  // Rows of a stored table, as floats.
  Value lookup(const std::string& table, const Value& ids);

  [[nodiscard]] Graph branch() const { return Graph(scope_); }
  [[nodiscard]] const Scope& scope() const { return *scope_; }

  std::vector<Node> nodes;
  std::vector<Value> outputs;

 private:
  Value fresh_name();
  Value stored(const std::string& name);
  Value to_float(const Value& value);

  std::shared_ptr<Scope> scope_;
};

}  // namespace barb
