// Bounds the shape of JSON before it is parsed, since printing and copying a value recurse.
#pragma once

#include <cstddef>
#include <exception>
#include <string>
#include <string_view>

namespace barb {

inline constexpr std::size_t max_json_depth = 64;

// Follows the nesting of JSON text a byte at a time. It validates nothing.
class JsonShape {
 public:
  void feed(char byte);
  [[nodiscard]] bool inside_value() const { return in_string_ || depth_ > 0; }
  // Refuses what was fed if it is too deep, or has more keys and items than `max_values`.
  void check(std::size_t max_values) const;

 private:
  std::size_t depth_ = 0;
  std::size_t deepest_ = 0;
  std::size_t keys_ = 0;
  std::size_t commas_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
};

void check_json_shape(std::string_view json, std::size_t max_values);

// nlohmann/json's message without its code, and without the user's text that it quotes.
std::string describe_json_error(const std::exception& error);

}  // namespace barb
