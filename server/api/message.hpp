// Requests and responses as handlers see them, with no socket in sight.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shared/error.hpp"

namespace barb::api {

using Headers = std::map<std::string, std::string, std::less<>>;

struct Request {
  std::string method;
  std::string path;  // decoded
  Headers query;
  Headers headers;  // by lower-case name
  std::string body;

  // Fills `path` and `query` from "/a?b=c".
  void set_target(std::string_view target);
  void add_header(std::string_view name, std::string_view value);
  // Each is empty when absent.
  [[nodiscard]] std::string_view header(std::string_view name) const;
  [[nodiscard]] std::string_view parameter(std::string_view name) const;
};

struct Response {
  int status = 200;
  std::string body;
  Headers headers;
  std::filesystem::path file;  // sent in place of `body`
};

// A request that we will not serve. A plain Error from a handler is a 400.
class Refusal : public Error {
 public:
  Refusal(int status, const std::string& message, Headers headers = {}, std::string details = {})
      : Error(message), status(status), headers(std::move(headers)), details(std::move(details)) {}

  int status;
  Headers headers;
  std::string details;  // JSON, for Google's "details"
};

// A 429, for a client that should come back in `seconds`.
Refusal too_many(const std::string& message, double seconds);
inline Refusal server_busy(double seconds) { return too_many("the server is busy", seconds); }

Response json_response(std::string json, int status = 200);
// The exception being handled, in Google's error format, which every route uses.
Response current_error_response();

// Refuses a body that is not one JSON object within the limits.
nlohmann::json parse_object(std::string_view body);
// A user's value, short and quoted, for a message.
std::string quote(std::string_view value);
std::string ascii_lowercase(std::string_view text);

}  // namespace barb::api
