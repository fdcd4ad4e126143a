// Who may use the server: hosts, origins, keys and rates.
#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <string_view>

#include "server/api/message.hpp"
#include "server/api/settings.hpp"

namespace barb::api {

class Access {
 public:
  explicit Access(const ServeSettings& settings);

  [[nodiscard]] bool has_keys() const { return !key_digests_.empty(); }
  // Refuses a page of another site, also one that came by DNS rebinding. Gives the CORS headers of the reply.
  [[nodiscard]] Headers check_site(const Request& request) const;
  void check_key(std::string_view key) const;
  // Counts one request against a key that has been checked.
  void spend(std::string_view key);

 private:
  using Clock = std::chrono::steady_clock;
  struct Bucket {
    double tokens = 0;
    Clock::time_point filled;
  };

  void check_host(std::string_view host) const;

  std::set<std::string> key_digests_;  // looking up a digest takes no time that betrays the key
  std::set<std::string, std::less<>> origins_;
  std::set<std::string, std::less<>> hosts_;
  double rate_ = 0;
  std::mutex mutex_;
  std::map<std::string, Bucket> buckets_;
};

// From "Authorization: Bearer", X-API-Key, X-Goog-Api-Key or "?key=".
std::string_view key_of(const Request& request);

// "https://example.com:8443", as the client reached this server, through a proxy or not.
std::string own_origin(const Request& request);

}  // namespace barb::api
