#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "server/cli/posts.hpp"

namespace barb {

struct Scanned {
  Post post;
  Result result;
  std::string error;     // with its line; `result` is then empty
  std::string rendered;  // what Writer::render made of it
};

// One output format of `barb scan`. A constructor may print a header.
class Writer {
 public:
  virtual ~Writer() = default;
  // Runs on any thread.
  [[nodiscard]] virtual std::string render(const Scanned& scanned) const = 0;
  // Runs for one row at a time, in order.
  virtual void write(Scanned scanned);
  virtual void finish() {}
};

std::unique_ptr<Writer> make_writer(const ScanSettings& settings, const PostReader& posts);
std::unique_ptr<Writer> make_csv_writer(const ScanSettings& settings, const PostReader& posts);
std::unique_ptr<Writer> make_html_report(const ScanSettings& settings);

// A star for each character that a reader sees, white space aside.
std::string mask(std::string_view text);

// The post with its spans rewritten by `marked` and the rest by `plain`.
std::string rewrite(const Scanned& scanned, const std::function<std::string(std::string_view)>& plain,
                    const std::function<std::string(std::string_view, const Span&)>& marked);

std::string redacted(const Scanned& scanned);

// "toxic", "clean", or "unsupported" for a language that the model does not cover.
std::string_view verdict(const Result& result);

// The distinct categories of the spans: "insult, threat".
std::string list_labels(const Result& result);

}  // namespace barb
