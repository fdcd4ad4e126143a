#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "server/api/access.hpp"
#include "server/api/plan.hpp"
#include "server/api/settings.hpp"
#include "server/api/telemetry.hpp"

namespace barb::api {

struct Model {
  std::string name;
  Detector detector;
};

// All that handlers share. None of it depends on an earlier request, apart from rates and counts.
struct Service {
  explicit Service(const ServeSettings& settings);

  const ServeSettings& settings;
  Access access;
  Metrics metrics;
  std::vector<Model> models;  // the first is the default
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> suggestions{nullptr, std::fclose};
};

struct Route {
  enum class Guard : std::uint8_t {
    none,
    key,
    key_in_parts,  // Google's clients put the key in each part of a batch
  };

  std::string_view method;
  std::string_view path;
  Guard guard;
  // A POST is planned on a worker thread. A GET needs no model, and is answered at once.
  Plan (*plan)(const Request&, Service&);
};

// Any path that is no API's belongs to the demo page.
const Route& find_route(std::string_view path);

// Decides from the header alone, so that a stranger's body is never read.
void admit(const Request& request, const Route& route, Service& service);

Response answer_preflight(const Request& request, const Route& route);

Plan detect(const Request& request, Service& service);
Plan analyze(const Request& request, Service& service);
Plan suggest_score(const Request& request, Service& service);
Plan batch(const Request& request, Service& service);
Plan describe_openapi(const Request& request, Service& service);
Plan describe_discovery(const Request& request, Service& service);
Plan send_demo_file(const Request& request, Service& service);

}  // namespace barb::api
