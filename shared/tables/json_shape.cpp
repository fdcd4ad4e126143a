#include "shared/tables/json_shape.hpp"

#include <algorithm>
#include <format>

#include "shared/error.hpp"

namespace barb {

void JsonShape::feed(char byte) {
  if (in_string_) {
    in_string_ = escaped_ || byte != '"';
    escaped_ = !escaped_ && byte == '\\';
  } else if (byte == '"') {
    in_string_ = true;
  } else if (byte == '[' || byte == '{') {
    deepest_ = std::max(deepest_, ++depth_);
  } else if ((byte == ']' || byte == '}') && depth_ > 0) {
    --depth_;
  } else if (byte == ':') {
    ++keys_;
  } else if (byte == ',') {
    ++commas_;
  }
}

void JsonShape::check(std::size_t max_values) const {
  // An object that keeps its keys in order finds each one by linear search.
  constexpr std::size_t max_keys = 20'000;
  if (deepest_ > max_json_depth) throw Error(std::format("the JSON is nested over {} deep", max_json_depth));
  if (keys_ > max_keys) throw Error(std::format("the JSON has over {} keys", max_keys));
  if (commas_ >= max_values) throw Error(std::format("the JSON has over {} values", max_values));
}

void check_json_shape(std::string_view json, std::size_t max_values) {
  JsonShape shape;
  for (const char byte : json) shape.feed(byte);
  shape.check(max_values);
}

std::string describe_json_error(const std::exception& error) {
  std::string_view message = error.what();
  if (const auto code = message.find("] "); code != std::string_view::npos) message.remove_prefix(code + 2);
  if (const auto place = message.find(" - "); place != std::string_view::npos)
    message.remove_prefix(place + 3);
  message = message.substr(0, std::min(message.find("; last read"), message.find(" parsing '")));
  return std::format("invalid JSON: {}", message);
}

}  // namespace barb
