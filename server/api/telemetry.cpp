#include "server/api/telemetry.hpp"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <chrono>
#include <cstdio>
#include <format>
#include <nlohmann/json.hpp>

namespace barb::api {

void log_event(std::string_view event, std::initializer_list<LogField> fields) {
  const auto now = std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
  nlohmann::ordered_json line = {{"time", std::format("{:%FT%TZ}", now)}, {"event", event}};
  for (const auto& field : fields)
    std::visit([&](const auto& value) { line[field.first] = value; }, field.second);
  std::fprintf(stderr, "%s\n", line.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace).c_str());
}

struct Metrics::Families {
  using Counters = prometheus::Family<prometheus::Counter>;

  Counters& counters(const char* name, const char* help) {
    return prometheus::BuildCounter().Name(name).Help(help).Register(registry);
  }
  prometheus::Gauge& gauge(const char* name, const char* help) {
    return prometheus::BuildGauge().Name(name).Help(help).Register(registry).Add({});
  }

  prometheus::Registry registry;
  Counters& requests =
      counters("barb_requests_total", "Requests, by route and status; 499 is a client that left");
  prometheus::Family<prometheus::Histogram>& durations = prometheus::BuildHistogram()
                                                             .Name("barb_request_duration_seconds")
                                                             .Help("From a request's header to its response")
                                                             .Register(registry);
  Counters& texts = counters("barb_texts_total", "Texts that a model has read, by verdict");
  prometheus::Counter& toxic = texts.Add({{"verdict", "toxic"}});
  prometheus::Counter& clean = texts.Add({{"verdict", "clean"}});
  prometheus::Counter& unsupported = texts.Add({{"verdict", "unsupported"}});
  Counters& refusals =
      counters("barb_language_refusals_total", "Perspective requests in a language not covered");
  prometheus::Counter& declared = refusals.Add({{"language", "declared"}});
  prometheus::Counter& evident = refusals.Add({{"language", "evident"}});
  prometheus::Gauge& connections = gauge("barb_connections", "Open connections");
  prometheus::Gauge& waiting_requests = gauge("barb_waiting_requests", "Requests that are queued or running");
  prometheus::Gauge& waiting_bytes =
      gauge("barb_waiting_bytes", "Bytes of bodies and responses that are held");
};

Metrics::Metrics() : families_(std::make_unique<Families>()) {}
Metrics::~Metrics() = default;

void Metrics::count_request(std::string_view route, int status, double seconds) {
  static const prometheus::Histogram::BucketBoundaries buckets = {0.001, 0.0025, 0.005, 0.01, 0.02, 0.05,
                                                                  0.1,   0.25,   0.8,   2.5,  10};
  families_->requests.Add({{"route", std::string(route)}, {"status", std::to_string(status)}}).Increment();
  families_->durations.Add({{"route", std::string(route)}}, buckets).Observe(seconds);
}

void Metrics::count_text(bool toxic, bool supported) {
  (toxic ? families_->toxic : supported ? families_->clean : families_->unsupported).Increment();
}

void Metrics::count_language_refusal(bool declared) {
  (declared ? families_->declared : families_->evident).Increment();
}

void Metrics::set_load(std::size_t connections, std::size_t waiting_requests, std::size_t waiting_bytes) {
  families_->connections.Set(static_cast<double>(connections));
  families_->waiting_requests.Set(static_cast<double>(waiting_requests));
  families_->waiting_bytes.Set(static_cast<double>(waiting_bytes));
}

std::string Metrics::render() const {
  return prometheus::TextSerializer().Serialize(families_->registry.Collect());
}

}  // namespace barb::api
