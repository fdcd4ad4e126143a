#include "server/api/service.hpp"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <format>
#include <nlohmann/json.hpp>

namespace barb::api {
namespace {

using Json = nlohmann::ordered_json;
using enum Route::Guard;

Plan report_health(const Request& /*request*/, Service& service) {
  const Model& model = service.models.front();
  const Json health = {{"status", "ok"},
                       {"version", BARB_VERSION},
                       {"model", model.name},
                       {"device", model.detector.device()}};
  return Plan::answer(json_response(health.dump()));
}

Plan report_metrics(const Request& /*request*/, Service& service) {
  return Plan::answer(
      {200, service.metrics.render(), {{"Content-Type", "text/plain; version=0.0.4; charset=utf-8"}}});
}

Plan list_models(const Request& /*request*/, Service& service) {
  Json models;
  for (const auto& [name, detector] : service.models) {
    const Manifest& manifest = detector.pipeline().manifest;
    models.push_back({{"name", name}, {"languages", manifest.languages}, {"labels", manifest.labels}});
  }
  return Plan::answer(json_response(Json{{"models", std::move(models)}}.dump()));
}

constexpr auto routes = std::to_array<Route>({
    {"POST", "/v1/detect", key, detect},
    {"GET", "/v1/models", key, list_models},
    {"POST", "/v1alpha1/comments:analyze", key, analyze},
    {"POST", "/v1alpha1/comments:suggestscore", key, suggest_score},
    {"POST", "/batch", key_in_parts, batch},
    {"GET", "/$discovery/rest", none, describe_discovery},
    {"GET", "/openapi.json", none, describe_openapi},
    {"GET", "/healthz", none, report_health},
    {"GET", "/metrics", key, report_metrics},
    {"GET", "/", none, send_demo_file},
});

std::string allowed_methods(const Route& route) {
  return route.method == "GET" ? "GET, HEAD, OPTIONS" : "POST, OPTIONS";
}

}  // namespace

Service::Service(const ServeSettings& settings) : settings(settings), access(settings) {
  for (const auto& folder : settings.models) {
    Detector detector(folder, settings.device);
    std::string name = detector.pipeline().manifest.name;
    while (std::ranges::count(models, name, &Model::name) > 0) name += std::format("-{}", models.size() + 1);
    models.push_back({name, std::move(detector)});
  }
  if (settings.suggestions.empty()) return;
  // It will hold users' comments, so only its owner may read it.
  const int file = ::open(settings.suggestions.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
  if (file >= 0) suggestions.reset(::fdopen(file, "a"));
  if (!suggestions) {
    throw Error(std::format("{}: cannot write: {}", settings.suggestions.string(),
                            std::generic_category().message(errno)));
  }
  // One write a line, so that replicas may share the file.
  std::setvbuf(suggestions.get(), nullptr, _IONBF, 0);
}

const Route& find_route(std::string_view path) {
  const auto* found = std::ranges::find(routes, path, &Route::path);
  return found == routes.end() ? routes.back() : *found;
}

void admit(const Request& request, const Route& route, Service& service) {
  if ((request.method == "HEAD" ? "GET" : request.method) != route.method) {
    if (request.path != route.path)
      throw Refusal(404, std::format("there is nothing at {}", quote(request.path)));
    throw Refusal(405, std::format("{} takes {}", route.path, route.method),
                  {{"Allow", allowed_methods(route)}});
  }
  if (const auto encoding = request.header("content-encoding"); !encoding.empty() && encoding != "identity") {
    throw Refusal(415, std::format("the body is compressed as {}; send it uncompressed", quote(encoding)),
                  {{"Accept-Encoding", "identity"}});
  }
  if (route.guard != key) return;
  service.access.check_key(key_of(request));
  if (route.method == "POST") service.access.spend(key_of(request));
}

Response answer_preflight(const Request& request, const Route& route) {
  Response response{.status = 204, .headers = {{"Allow", allowed_methods(route)}}};
  if (request.header("origin").empty()) return response;
  response.headers.insert({{"Access-Control-Allow-Methods", allowed_methods(route)},
                           {"Access-Control-Allow-Headers", "Authorization, *"},
                           {"Access-Control-Allow-Private-Network", "true"},
                           {"Access-Control-Max-Age", "7200"}});
  return response;
}

}  // namespace barb::api
