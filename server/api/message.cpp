#include "server/api/message.hpp"

#include <algorithm>
#include <boost/url/parse.hpp>
#include <cmath>
#include <format>
#include <nlohmann/json.hpp>

#include "shared/tables/json_shape.hpp"
#include "shared/text/unicode.hpp"

namespace barb::api {
namespace {

std::string_view find_or_empty(const Headers& values, std::string_view name) {
  const auto found = values.find(name);
  return found == values.end() ? std::string_view() : found->second;
}

std::string_view google_status(int status) {
  switch (status) {
    case 401:
      return "UNAUTHENTICATED";
    case 403:
      return "PERMISSION_DENIED";
    case 404:
      return "NOT_FOUND";
    case 408:
      return "DEADLINE_EXCEEDED";
    case 429:
      return "RESOURCE_EXHAUSTED";
    default:
      return status < 500 ? "INVALID_ARGUMENT" : "INTERNAL";
  }
}

Response to_response(const Refusal& refusal) {
  nlohmann::ordered_json error = {
      {"code", refusal.status}, {"message", refusal.what()}, {"status", google_status(refusal.status)}};
  if (!refusal.details.empty()) error["details"] = nlohmann::ordered_json::parse(refusal.details);
  const nlohmann::ordered_json body = {{"error", std::move(error)}};
  Response response =
      json_response(body.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace), refusal.status);
  response.headers.insert(refusal.headers.begin(), refusal.headers.end());
  return response;
}

}  // namespace

void Request::set_target(std::string_view target) {
  const auto url = boost::urls::parse_origin_form(target);
  if (!url) throw Refusal(400, "the request's target is not a valid path");
  path = url->path();
  // A plus stays a plus: keys in base64 hold them, and some clients do not escape their key.
  for (const auto& item : url->params(boost::urls::encoding_opts(false))) query.emplace(item.key, item.value);
}

void Request::add_header(std::string_view name, std::string_view value) {
  const auto [entry, added] = headers.emplace(ascii_lowercase(name), value);
  if (!added) entry->second.append(", ").append(value);
}

std::string_view Request::header(std::string_view name) const { return find_or_empty(headers, name); }
std::string_view Request::parameter(std::string_view name) const { return find_or_empty(query, name); }

Refusal too_many(const std::string& message, double seconds) {
  return {429, message, {{"Retry-After", std::format("{:.0f}", std::ceil(seconds))}}};
}

Response json_response(std::string json, int status) {
  return {status, std::move(json), {{"Content-Type", "application/json; charset=utf-8"}}};
}

Response current_error_response() {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return to_response(refusal);
  } catch (const Error& error) {
    return to_response({400, error.what()});
  } catch (const std::exception& error) {
    return to_response({500, error.what()});
  }
}

nlohmann::json parse_object(std::string_view body) {
  constexpr std::size_t max_values = 50'000;
  if (!is_valid_utf8(body)) throw Error("the body is not valid UTF-8");
  check_json_shape(body, max_values);
  try {
    auto document = nlohmann::json::parse(body);
    if (!document.is_object()) throw Error("the body must be a JSON object");
    return document;
  } catch (const nlohmann::json::exception& error) {
    throw Error(describe_json_error(error));
  }
}

std::string quote(std::string_view value) {
  constexpr std::size_t longest = 80;
  return std::format("\"{}\"", value.substr(0, longest));
}

std::string ascii_lowercase(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), to_ascii_lower);
  return lower;
}

}  // namespace barb::api
