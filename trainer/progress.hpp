#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

namespace barb {

// A bar with the time left, on standard error: redrawn on a terminal, and a line now and then in a log.
class Progress {
 public:
  Progress(std::string title, std::size_t total, std::size_t already_done = 0);
  void show(std::size_t done, std::string_view note = {});

 private:
  using Clock = std::chrono::steady_clock;

  std::string title_;
  std::size_t total_;
  std::size_t already_done_;
  bool terminal_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point shown_ = started_;
};

}  // namespace barb
