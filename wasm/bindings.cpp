// shared/ behind a C interface, for core.ts. Each detector has an instance of the module to itself.
// Bytes come in through `argument` and leave through `reply_data`. A call that fails returns -1 and replies
// with its message: an exception that left the module would leak its stack.

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "shared/bundle/graph_check.hpp"
#include "shared/detect/job.hpp"

namespace {

// A job with everything that it borrows.
struct Work {
  std::string text;
  std::shared_ptr<const barb::DetectOptions> options;
  barb::Job job;

  Work(const barb::Pipeline& pipeline, std::string source, std::shared_ptr<const barb::DetectOptions> chosen)
      : text(std::move(source)), options(std::move(chosen)), job(pipeline, text, *options) {}
};

std::array<std::string, 3> arguments;
std::string reply;
barb::Pipeline pipeline;
auto options = std::make_shared<const barb::DetectOptions>();

template <typename Call>
std::intptr_t guarded(Call call) {
  try {
    if constexpr (std::is_void_v<decltype(call())>) {
      call();
      return 0;
    } else {
      return call();
    }
  } catch (const std::exception& error) {
    reply = error.what();
    return -1;
  }
}

std::vector<float> to_floats(const std::string& bytes) {
  std::vector<float> floats(bytes.size() / sizeof(float));
  if (!floats.empty()) std::memcpy(floats.data(), bytes.data(), floats.size() * sizeof(float));
  return floats;
}

}  // namespace

// Emscripten exports whatever is marked as used.
extern "C" {

[[gnu::used]] std::intptr_t argument(std::size_t index, std::size_t size) {
  return guarded([&] {
    arguments.at(index).resize(size);
    return reinterpret_cast<std::intptr_t>(arguments[index].data());
  });
}

[[gnu::used]] const char* reply_data() { return reply.data(); }
[[gnu::used]] std::size_t reply_size() { return reply.size(); }
[[gnu::used]] std::size_t max_text_bytes() { return barb::max_text_bytes; }

[[gnu::used]] std::intptr_t set_manifest() {
  return guarded([] {
    pipeline.manifest = barb::Manifest::parse(arguments[0]);
    reply = pipeline.manifest.to_json();
  });
}

[[gnu::used]] std::intptr_t check_file(std::size_t bytes) {
  return guarded([&] { pipeline.manifest.check_file(arguments[0], bytes, arguments[1]); });
}

[[gnu::used]] std::intptr_t check_graph() {
  return guarded([] { barb::check_graph(arguments[0], arguments[1], arguments[2]); });
}

[[gnu::used]] std::intptr_t add_tokenizer() {
  return guarded([] { pipeline.tokenizers.emplace_back(arguments[0]); });
}

[[gnu::used]] std::intptr_t set_options() {
  return guarded(
      [] { options = std::make_shared<barb::DetectOptions>(barb::DetectOptions::parse(arguments[0])); });
}

[[gnu::used]] std::intptr_t start_job() {
  return guarded([] { return reinterpret_cast<std::intptr_t>(new Work(pipeline, arguments[0], options)); });
}

// Replies with the token ids and returns the member's number, counted from 1. 0 means that the job is done.
[[gnu::used]] std::intptr_t next_request(Work* work) {
  return guarded([&]() -> std::intptr_t {
    const auto request = work->job.next();
    if (!request) return 0;
    reply.assign(reinterpret_cast<const char*>(request->ids.data()), request->ids.size_bytes());
    return static_cast<std::intptr_t>(request->member) + 1;
  });
}

[[gnu::used]] std::intptr_t accept_outputs(Work* work) {
  return guarded([&] { work->job.accept(to_floats(arguments[0]), to_floats(arguments[1])); });
}

[[gnu::used]] std::intptr_t job_result(Work* work) {
  return guarded(
      [&] { reply = barb::to_json(work->job.result(), work->text, barb::OffsetUnit::utf16).dump(); });
}

[[gnu::used]] void free_job(Work* work) { delete work; }
}
