// Metrics and logs. Neither is ever handed a text, a key or a query string.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace barb::api {

using LogField = std::pair<const char*, std::variant<std::string_view, std::size_t, double>>;

// One line of JSON on standard error.
void log_event(std::string_view event, std::initializer_list<LogField> fields = {});

// Any thread may count.
class Metrics {
 public:
  Metrics();
  ~Metrics();

  void count_request(std::string_view route, int status, double seconds);
  void count_text(bool toxic, bool supported);
  void count_language_refusal(bool declared);
  void set_load(std::size_t connections, std::size_t waiting_requests, std::size_t waiting_bytes);
  // Prometheus's text format.
  [[nodiscard]] std::string render() const;

 private:
  struct Families;
  std::unique_ptr<Families> families_;
};

}  // namespace barb::api
