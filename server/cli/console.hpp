// What the commands tell the user besides their results.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace barb {

enum ExitStatus : int { exit_success = 0, exit_toxic = 1, exit_failure = 2, exit_bad_rows = 3 };

// To standard output, at once. A full disk is an error.
void print(std::string_view text);
// One line to standard error.
void complain(std::string_view message);

// Counts a file's rows, names the first bad ones, and draws a progress bar when standard error is a terminal.
class RowTally {
 public:
  RowTally(std::string file, bool with_bar);
  RowTally(const RowTally&) = delete;
  RowTally& operator=(const RowTally&) = delete;
  ~RowTally();

  void add(std::string_view error, std::optional<double> progress);
  // Clears the bar, and sums up the bad rows that were not named.
  void finish();
  [[nodiscard]] std::size_t bad_rows() const { return bad_rows_; }

 private:
  void draw(std::optional<double> progress);
  void erase();

  using Clock = std::chrono::steady_clock;
  std::string file_;
  bool with_bar_;
  bool drawn_ = false;
  Clock::time_point started_ = Clock::now();
  Clock::time_point last_drawn_ = started_;
  std::size_t rows_ = 0;
  std::size_t bad_rows_ = 0;
};

}  // namespace barb
