#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "server/detector/detector.hpp"

namespace barb {

// `barb serve`'s flags; main.cpp describes each.
struct ServeSettings {
  std::vector<std::filesystem::path> models;
  Device device = Device::automatic;
  std::size_t threads = 1;
  std::string host = "127.0.0.1";
  std::uint16_t port = 8722;
  std::filesystem::path demo;
  std::filesystem::path suggestions;

  std::vector<std::string> api_keys;
  std::filesystem::path api_key_file;
  bool open = false;
  std::vector<std::string> allowed_origins;
  std::vector<std::string> allowed_hosts;
  std::optional<double> rate_limit;

  std::size_t queue_mib = 32;
  double queue_seconds = 0.5;
  double header_timeout = 10;
  double body_timeout = 30;
  double idle_timeout = 75;
  double drain_timeout = 25;
  bool log_requests = false;
};

}  // namespace barb
