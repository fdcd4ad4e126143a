#pragma once

#include <cstddef>

#include "server/api/message.hpp"

namespace barb::http {

// Bounds the bytes of bodies and responses that wait. Small and large ones have a part each, so that no large
// one keeps a comment out. Only the I/O thread touches it.
struct Budget {
  std::size_t max_bytes = 0;
  std::size_t small_bytes = 0;
  std::size_t large_bytes = 0;
};

// One request's share of the budget.
class Lease {
 public:
  explicit Lease(Budget& budget) : budget_(budget) {}
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease() { hold(0); }

  // A body is charged as it arrives: one that is announced and never sent keeps nobody out.
  void receive(std::size_t bytes) {
    hold(bytes);
    if (part() > budget_.max_bytes / 4 * (large() ? 3 : 1)) throw api::server_busy(1);
  }

  // A response that waits for a slow reader counts too, but is never refused.
  void hold(std::size_t bytes) {
    part() -= bytes_;
    bytes_ = bytes;
    part() += bytes_;
  }

 private:
  [[nodiscard]] bool large() const { return bytes_ > (std::size_t{32} << 10U); }
  std::size_t& part() { return large() ? budget_.large_bytes : budget_.small_bytes; }

  Budget& budget_;
  std::size_t bytes_ = 0;
};

}  // namespace barb::http
