// The demo page's static files.
#include <format>
#include <map>

#include "server/api/service.hpp"

namespace barb::api {
namespace {

namespace fs = std::filesystem;

std::string content_type(const fs::path& file) {
  static const std::map<fs::path, std::string> types = {{".html", "text/html; charset=utf-8"},
                                                        {".css", "text/css; charset=utf-8"},
                                                        {".js", "text/javascript; charset=utf-8"},
                                                        {".mjs", "text/javascript; charset=utf-8"},
                                                        {".json", "application/json"},
                                                        {".wasm", "application/wasm"},
                                                        {".svg", "image/svg+xml"},
                                                        {".png", "image/png"}};
  const auto found = types.find(file.extension());
  return found == types.end() ? "application/octet-stream" : found->second;
}

// No "..", hidden file or NUL, and nothing that would make the path absolute again.
bool stays_inside(std::string_view path) {
  return path.find("/.") == std::string_view::npos && path.find("//") == std::string_view::npos &&
         path.find('\0') == std::string_view::npos;
}

}  // namespace

Plan send_demo_file(const Request& request, Service& service) {
  const fs::path file =
      service.settings.demo / (request.path.substr(1) + (request.path.ends_with('/') ? "index.html" : ""));
  std::error_code ignored;
  if (!stays_inside(request.path) || !fs::is_regular_file(file, ignored)) {
    throw Refusal(404, request.path == "/" ? "the demo page has not been built; ./run demo builds it"
                                           : std::format("there is nothing at {}", quote(request.path)));
  }
  const auto changed = static_cast<std::uint64_t>(fs::last_write_time(file).time_since_epoch().count());
  const auto tag = std::format("\"{:x}-{:x}\"", fs::file_size(file), changed);
  // The last two isolate the page, which WebAssembly threads need.
  Response response{.headers = {{"Content-Type", content_type(file)},
                                {"ETag", tag},
                                {"Cache-Control", "no-cache"},
                                {"Cross-Origin-Opener-Policy", "same-origin"},
                                {"Cross-Origin-Embedder-Policy", "require-corp"}}};
  if (request.header("if-none-match").find(tag) == std::string_view::npos) {
    response.file = file;
  } else {
    response.status = 304;
  }
  return Plan::answer(std::move(response));
}

}  // namespace barb::api
