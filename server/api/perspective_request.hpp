// What the Perspective API's two methods share: its JSON conventions, its attributes and its errors.
#pragma once

#include <cstddef>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/api/message.hpp"

namespace barb::api {

// `more` joins the error's entry of "details", which clients parse.
[[noreturn]] void refuse_as(std::string_view error_type, const std::string& message,
                            const nlohmann::json& more = nlohmann::json::object());
[[noreturn]] void refuse_invalid(const std::string& message);

// A value in a request, read as protobuf's JSON is: a name is camelCase or snake_case, and null is absent.
class Field {
 public:
  Field(const nlohmann::json& value, std::string name) : value_(&value), name_(std::move(name)) {}

  [[nodiscard]] Field operator[](std::string_view camel_case) const;
  [[nodiscard]] bool present() const { return !value_->is_null(); }
  [[nodiscard]] const std::string& name() const { return name_; }

  // Each refuses another type, and gives an empty value for an absent field.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::optional<double> number() const;
  [[nodiscard]] std::vector<Field> items() const;
  [[nodiscard]] std::vector<Field> entries() const;

 private:
  void expect(bool right_type, std::string_view type) const;

  const nlohmann::json* value_;
  std::string name_;
};

struct Comment {
  std::string text;
  std::vector<std::string> languages;
  std::string client_token;
};

// Also checks the fields that are accepted and unused.
Comment read_comment(const Field& request);

// The index among category_names that an attribute reports; nothing for toxicity. Refuses any other name.
std::optional<std::size_t> category_of_attribute(const std::string& name);

}  // namespace barb::api
