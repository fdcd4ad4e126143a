#include "server/api/access.hpp"

#include <algorithm>
#include <boost/url/parse.hpp>
#include <format>
#include <sstream>

#include "shared/files/files.hpp"
#include "shared/tables/line_reader.hpp"

namespace barb::api {
namespace {

constexpr double default_rate_per_key = 100;

std::vector<std::string> read_keys(const ServeSettings& settings) {
  auto keys = settings.api_keys;
  if (std::ranges::any_of(keys, is_blank)) throw Error("--api-key: a key is empty");
  if (settings.api_key_file.empty()) return keys;
  std::istringstream lines(read_file(settings.api_key_file));
  for (std::string line; std::getline(lines, line);) {
    if (!is_blank(line) && !trim(line).starts_with('#')) keys.push_back(line);
  }
  if (keys.size() == settings.api_keys.size()) throw Error(settings.api_key_file.string() + ": holds no key");
  return keys;
}

// As a browser would send it: no slash, no default port.
std::string normal_origin(std::string_view origin) {
  if (origin == "*") return "*";
  const auto url = boost::urls::parse_uri(origin);
  if (!url || url->encoded_host().empty() || url->encoded_path().size() > 1 ||
      origin.find('*') != std::string_view::npos) {
    throw Error(
        std::format("--allow-origin: {} is not an origin such as https://example.com", quote(origin)));
  }
  const bool default_port = url->port_number() == boost::urls::default_port(url->scheme_id());
  return ascii_lowercase(
      std::format("{}://{}", std::string(url->scheme()),
                  std::string(default_port ? url->encoded_host() : url->encoded_host_and_port())));
}

// A user installed these, and no page can speak as one.
bool is_extension(std::string_view origin) {
  return origin.starts_with("chrome-extension://") || origin.starts_with("moz-extension://");
}

}  // namespace

Access::Access(const ServeSettings& settings) : hosts_{"localhost"} {
  for (const auto& key : read_keys(settings)) key_digests_.insert(sha256(trim(key)));
  for (const auto& origin : settings.allowed_origins) origins_.insert(normal_origin(origin));
  for (const auto& host : settings.allowed_hosts)
    hosts_.insert(ascii_lowercase(host.substr(0, host.find(':'))));
  rate_ = settings.rate_limit.value_or(has_keys() ? default_rate_per_key : 0);
}

// A rebinding page reaches us under its own site's name. Where keys are needed, it gains nothing by that.
void Access::check_host(std::string_view host) const {
  const auto authority = boost::urls::parse_authority(host);
  if (!authority || authority->has_userinfo()) throw Refusal(400, "the Host header is not a host");
  const auto type = authority->host_type();
  if (has_keys() || host.empty() || type == boost::urls::host_type::ipv4 ||
      type == boost::urls::host_type::ipv6)
    return;
  const auto name = ascii_lowercase(authority->encoded_host());
  if (!hosts_.contains(name)) {
    throw Refusal(
        403, std::format("this server is not known as {}; its operator can add --allow-host", quote(name)));
  }
}

Headers Access::check_site(const Request& request) const {
  check_host(request.header("host"));
  const auto origin = ascii_lowercase(request.header("origin"));
  if (origin.empty() || origin == own_origin(request)) return {};
  if (!is_extension(origin) && !origins_.contains(origin) && !origins_.contains("*")) {
    throw Refusal(403, std::format("pages of {} may not use this server; its operator can add --allow-origin",
                                   quote(origin)));
  }
  return {{"Access-Control-Allow-Origin", origin}, {"Access-Control-Expose-Headers", "Retry-After"}};
}

void Access::check_key(std::string_view key) const {
  if (!has_keys() || key_digests_.contains(sha256(key))) return;
  throw Refusal(401,
                key.empty() ? "an API key is needed: send \"Authorization: Bearer KEY\", or ?key=KEY"
                            : "API key not valid. Please pass a valid API key.",
                {{"WWW-Authenticate", "Bearer"}});
}

void Access::spend(std::string_view key) {
  if (rate_ == 0) return;
  const double burst = std::max(rate_, 1.0);
  const std::scoped_lock lock(mutex_);
  const auto now = Clock::now();
  // On an open server a made-up key must not earn a bucket of its own.
  auto& bucket = buckets_.try_emplace(std::string(has_keys() ? key : ""), burst, now).first->second;
  bucket = {
      std::min(burst, bucket.tokens + rate_ * std::chrono::duration<double>(now - bucket.filled).count()),
      now};
  if (bucket.tokens < 1) {
    throw too_many(std::format("over the rate limit of {} requests a second", rate_),
                   (1 - bucket.tokens) / rate_);
  }
  --bucket.tokens;
}

std::string_view key_of(const Request& request) {
  constexpr std::string_view scheme = "bearer ";
  const auto authorization = request.header("authorization");
  if (ascii_lowercase(authorization.substr(0, scheme.size())) == scheme)
    return trim(authorization.substr(scheme.size()));
  for (const auto* name : {"x-api-key", "x-goog-api-key"}) {
    if (!request.header(name).empty()) return request.header(name);
  }
  return request.parameter("key");
}

std::string own_origin(const Request& request) {
  return (request.header("x-forwarded-proto") == "https" ? "https://" : "http://") +
         ascii_lowercase(request.header("host"));
}

}  // namespace barb::api
