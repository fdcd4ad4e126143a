#include "trainer/progress.hpp"

#include <unistd.h>

#include <format>
#include <iostream>

namespace barb {

Progress::Progress(std::string title, std::size_t total, std::size_t already_done)
    : title_(std::move(title)),
      total_(total),
      already_done_(already_done),
      terminal_(::isatty(STDERR_FILENO) != 0) {}

void Progress::show(std::size_t done, std::string_view note) {
  using namespace std::chrono_literals;
  constexpr std::size_t width = 24;
  const auto now = Clock::now();
  const bool finished = done >= total_;
  if (done <= already_done_ || (!finished && now - shown_ < (terminal_ ? 200ms : 30s))) return;
  shown_ = now;
  const double elapsed = std::chrono::duration<double>(now - started_).count();
  const auto seconds = static_cast<long>(finished ? elapsed
                                                  : elapsed * static_cast<double>(total_ - done) /
                                                        static_cast<double>(done - already_done_));
  std::cerr << (terminal_ ? "\r\x1b[K" : "")
            << std::format("{} [{:<{}}] {}/{}  {} {}:{:02}  {}", title_,
                           std::string(width * done / total_, '#'), width, done, total_,
                           finished ? "took" : "ETA", seconds / 60, seconds % 60, note)
            << (terminal_ && !finished ? "" : "\n") << std::flush;
}

}  // namespace barb
