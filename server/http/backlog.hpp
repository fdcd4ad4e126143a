#pragma once

#include <cmath>
#include <cstddef>

namespace barb::http {

// Work that waits, and how long one thread should take over it. The speed is measured, since it depends on
// the bundle, the machine and how many windows exit early.
class Backlog {
 public:
  // The speed is that of roughly the last `horizon` seconds of work.
  explicit Backlog(double horizon) : horizon_(horizon) {}

  void add(std::size_t bytes) { bytes_ += bytes; }
  void drop(std::size_t bytes) { bytes_ -= bytes; }

  void measure(double bytes, double seconds) {
    const double kept = std::exp(-seconds / horizon_);
    measured_bytes_ = measured_bytes_ * kept + bytes;
    measured_seconds_ = measured_seconds_ * kept + seconds;
  }

  [[nodiscard]] double seconds() const {
    return static_cast<double>(bytes_) * measured_seconds_ / measured_bytes_;
  }

 private:
  double horizon_;
  std::size_t bytes_ = 0;
  // A first guess, which a few windows outweigh.
  double measured_bytes_ = 2000;
  double measured_seconds_ = 0.01;
};

}  // namespace barb::http
