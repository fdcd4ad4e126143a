// Google's batch format: a multipart/mixed body in which each part is an HTTP request.
#include <algorithm>
#include <format>
#include <set>

#include "server/api/service.hpp"
#include "shared/files/files.hpp"
#include "shared/tables/line_reader.hpp"

namespace barb::api {
namespace {

// Python's client ends lines with a bare "\n", which an HTTP parser would refuse.
std::string_view take_line(std::string_view& text) {
  auto line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

void take_headers(std::string_view& text, Request& request) {
  constexpr std::size_t most_lines = 64;
  std::string_view name;
  for (std::size_t count = 0;; ++count) {
    const auto line = take_line(text);
    if (line.empty()) return;
    if (count == most_lines) throw Error("a part of the batch has too many headers");
    if (line.starts_with(' ') || line.starts_with('\t')) {
      request.headers[ascii_lowercase(name)] += line;  // a long header is folded
      continue;
    }
    name = line.substr(0, line.find(':'));
    request.add_header(name, trim(line.substr(std::min(line.size(), name.size() + 1))));
  }
}

std::string boundary_of(const Request& request) {
  constexpr std::string_view key = "boundary=";
  const auto type = request.header("content-type");
  const auto lower = ascii_lowercase(type);
  if (!lower.starts_with("multipart/mixed") || lower.find(key) == std::string::npos) {
    throw Error("a batch needs Content-Type: multipart/mixed, with a boundary");
  }
  const auto value = type.substr(lower.find(key) + key.size());
  if (value.starts_with('"')) return std::string(value.substr(1, value.find('"', 1) - 1));
  return std::string(trim(value.substr(0, value.find(';'))));
}

std::vector<std::string_view> split_parts(std::string_view body, const std::string& boundary) {
  const std::string delimiter = "--" + boundary;
  std::vector<std::string_view> parts;
  const char* start = nullptr;
  while (!body.empty()) {
    const auto line = take_line(body);
    if (!line.starts_with(delimiter)) continue;
    const auto rest = trim(line.substr(delimiter.size()));
    if (!rest.empty() && rest != "--") continue;
    if (start != nullptr) parts.emplace_back(start, line.data());
    if (parts.size() > max_texts)
      throw Error(std::format("the batch is over the limit of {} parts", max_texts));
    if (rest == "--" && !parts.empty()) return parts;
    start = body.data();
  }
  throw Error("the batch is empty, or lacks its closing boundary");
}

Request parse_request(std::string_view text) {
  const auto line = take_line(text);
  Request request{.method = std::string(line.substr(0, line.find(' ')))};
  auto target = trim(line.substr(request.method.size()));
  target = target.substr(0, target.find(' '));
  if (const auto scheme = target.find("://");
      target.starts_with("http") && scheme != std::string_view::npos) {
    target.remove_prefix(std::min(target.size(), target.find('/', scheme + 3)));
  }
  request.set_target(target);
  take_headers(text, request);
  request.body = text;
  return request;
}

struct Part {
  std::string id;
  Plan plan;
  std::size_t texts = 0;
};

// A batch counts once against each key in it, as a /v1/detect of many texts does.
Plan plan_part(std::string_view text, const Request& outer, std::set<std::string>& spent_keys,
               Service& service) {
  const Request request = parse_request(text);
  const std::string key(key_of(request).empty() ? key_of(outer) : key_of(request));
  service.access.check_key(key);
  if (!spent_keys.contains(key)) service.access.spend(key);
  spent_keys.insert(key);
  const Route& route = find_route(request.path);
  if (request.method != "POST" || !route.path.starts_with("/v1alpha1/")) {
    throw Refusal(404, "a batch holds only POSTs to comments:analyze and comments:suggestscore");
  }
  return route.plan(request, service);
}

std::string render_part(const Part& part, std::span<const std::string> texts,
                        std::span<const Result> results) {
  Response response;
  try {
    response = part.plan.respond(texts, results);
  } catch (const std::exception&) {
    response = current_error_response();
  }
  std::string text = "Content-Type: application/http\r\n";
  if (!part.id.empty()) text += std::format("Content-ID: <response-{}>\r\n", part.id);
  text += std::format("\r\nHTTP/1.1 {} {}\r\n", response.status, response.status == 200 ? "OK" : "Error");
  for (const auto& [name, value] : response.headers) text += std::format("{}: {}\r\n", name, value);
  return std::format("{}Content-Length: {}\r\n\r\n{}", text, response.body.size(), response.body);
}

Response render(const std::vector<Part>& parts, std::span<const std::string> texts,
                std::span<const Result> results) {
  std::vector<std::string> rendered;
  std::string digests;
  std::size_t first = 0;
  for (const Part& part : parts) {
    digests += sha256(rendered.emplace_back(
        render_part(part, texts.subspan(first, part.texts), results.subspan(first, part.texts))));
    first += part.texts;
  }
  // No part can hold the hash of them all, so none can forge a boundary.
  const auto boundary = "batch_" + sha256(digests).substr(0, 40);
  Response response{.headers = {{"Content-Type", "multipart/mixed; boundary=" + boundary}}};
  for (const auto& part : rendered) response.body += std::format("--{}\r\n{}\r\n", boundary, part);
  response.body += std::format("--{}--\r\n", boundary);
  return response;
}

}  // namespace

Plan batch(const Request& request, Service& service) {
  Plan whole{.detector = &service.models.front().detector};
  std::vector<Part> parts;
  std::set<std::string> spent_keys;
  std::exception_ptr refusal;
  for (auto text : split_parts(request.body, boundary_of(request))) {
    Request envelope;
    take_headers(text, envelope);
    Part& part = parts.emplace_back(std::string(envelope.header("content-id")));
    std::erase_if(part.id, [](char byte) { return byte == '<' || byte == '>' || byte == '\r'; });
    try {
      part.plan = plan_part(text, request, spent_keys, service);
    } catch (const std::exception&) {
      refusal = std::current_exception();
      part.plan = Plan::answer(current_error_response());
    }
    part.texts = part.plan.texts.size();
    std::ranges::move(part.plan.texts, std::back_inserter(whole.texts));
  }
  if (spent_keys.empty()) std::rethrow_exception(refusal);  // no part was let in
  whole.respond = [parts = std::move(parts)](auto texts, auto results) {
    return render(parts, texts, results);
  };
  return whole;
}

}  // namespace barb::api
