#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "server/api/message.hpp"
#include "server/detector/detector.hpp"

namespace barb::api {

inline constexpr std::size_t max_request_bytes = std::size_t{8} << 20U;
inline constexpr std::size_t max_texts = 1024;

// What a request needs of a model, and how to answer once that is done. Handlers run no model themselves,
// so that the scheduler can take requests in turn.
struct Plan {
  const Detector* detector = nullptr;
  DetectOptions options;
  std::vector<std::string> texts;
  std::function<Response(std::span<const std::string> texts, std::span<const Result> results)> respond;

  static Plan answer(Response response) {
    return {.respond = [response = std::move(response)](auto, auto) { return response; }};
  }
};

}  // namespace barb::api
