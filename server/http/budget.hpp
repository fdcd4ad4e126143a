#pragma once

#include <cstddef>
#include <utility>

#include "server/api/message.hpp"

namespace barb::http {

// Bounds the work that waits, in bytes and in requests. Only the I/O thread touches it.
struct Budget {
  std::size_t max_bytes = 0;
  std::size_t max_requests = 0;
  std::size_t bytes = 0;
  std::size_t requests = 0;
  std::size_t large_requests = 0;
};

// One request's share of the budget. A large request is refused sooner, so that short ones still find room.
class Lease {
 public:
  explicit Lease(Budget& budget) : budget_(budget) {}
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease() { hold(0); }

  // A body is charged as it arrives: one that is announced and never sent keeps nobody out.
  void receive(std::size_t bytes) {
    hold(bytes);
    if (budget_.bytes > (large() ? budget_.max_bytes / 4 * 3 : budget_.max_bytes)) shed();
  }

  void join_queue() {
    if (budget_.requests >= budget_.max_requests) shed();
    if (large() && 2 * budget_.large_requests >= budget_.max_requests) shed();
    ++budget_.requests;
    budget_.large_requests += large() ? 1 : 0;
    queued_ = true;
  }

  // A response that waits for a slow reader counts too, but is never refused.
  void hold(std::size_t bytes) {
    leave_queue();
    budget_.bytes = budget_.bytes - bytes_ + bytes;
    bytes_ = bytes;
  }

 private:
  void leave_queue() {
    if (!std::exchange(queued_, false)) return;
    --budget_.requests;
    budget_.large_requests -= large() ? 1 : 0;
  }

  [[nodiscard]] bool large() const { return bytes_ > (std::size_t{32} << 10U); }
  [[noreturn]] static void shed() { throw api::Refusal(429, "the server is busy", {{"Retry-After", "1"}}); }

  Budget& budget_;
  std::size_t bytes_ = 0;
  bool queued_ = false;
};

}  // namespace barb::http
