#pragma once

#include <functional>
#include <string>

#include "server/api/settings.hpp"

namespace barb::http {

// Serves until SIGTERM or SIGINT, and then until the requests at hand are answered.
void serve(const ServeSettings& settings,
           const std::function<void(const std::string& address)>& on_listening);

}  // namespace barb::http
