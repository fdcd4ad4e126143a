#include "server/cli/console.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <format>
#include <system_error>
#include <utility>

#include "server/cli/escapes.hpp"
#include "shared/error.hpp"

namespace barb {
namespace {

constexpr std::size_t most_named_rows = 10;

}  // namespace

void print(std::string_view text) {
  if (text.empty()) return;
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw Error("cannot write the output: " + std::generic_category().message(errno));
  }
}

void complain(std::string_view message) {
  std::fprintf(stderr, "barb: %s\n", escape_for_terminal(message).c_str());
}

RowTally::RowTally(std::string file, bool with_bar)
    : file_(std::move(file)), with_bar_(with_bar && ::isatty(STDERR_FILENO) != 0) {}

RowTally::~RowTally() { erase(); }

void RowTally::add(std::string_view error, std::optional<double> progress) {
  ++rows_;
  if (!error.empty() && ++bad_rows_ <= most_named_rows) {
    erase();
    complain(file_.empty() ? std::string(error) : std::format("{}: {}", file_, error));
  }
  if (with_bar_ && Clock::now() - last_drawn_ > std::chrono::milliseconds(200)) draw(progress);
}

void RowTally::finish() {
  erase();
  if (bad_rows_ > most_named_rows) complain(std::format("{} of {} rows could not be read", bad_rows_, rows_));
}

void RowTally::draw(std::optional<double> progress) {
  constexpr int width = 24;
  last_drawn_ = Clock::now();
  const double seconds = std::chrono::duration<double>(last_drawn_ - started_).count();
  std::string bar = std::format("{} rows, {:.0f} a second", rows_, static_cast<double>(rows_) / seconds);
  if (progress && *progress > 0) {
    const double share = std::min(*progress, 1.0);
    const auto left = static_cast<long>(seconds * (1 - share) / share);
    bar =
        std::format("[{:<{}}] {:3.0f}%  {}, {}:{:02} left", std::string(static_cast<int>(share * width), '#'),
                    width, 100 * share, bar, left / 60, left % 60);
  }
  std::fprintf(stderr, "\r%s\x1b[K", bar.c_str());
  drawn_ = true;
}

void RowTally::erase() {
  if (std::exchange(drawn_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace barb
