#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "server/http/task.hpp"

namespace barb::http {

using Clock = std::chrono::steady_clock;

inline Clock::duration duration_of(double seconds) {
  return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

// nginx's status for a client that left before its answer.
inline constexpr int client_left = 499;

// Runs requests on worker threads, a window at a time. Short, medium and long requests each have a lane with
// a sure share of the threads' time, so that none starves and each one's wait can be foreseen.
class Scheduler {
 public:
  struct Ticket;

  // A short request is refused if it would wait over `queue_seconds`.
  Scheduler(std::size_t threads, double queue_seconds, api::Metrics& metrics);
  // Drops the requests that are left.
  ~Scheduler();

  // Throws a 429 if the lane for a body of `bytes` is full. Or else `plan` runs on a worker, and `finish` is
  // called once, on any thread, also for a request that was abandoned.
  std::weak_ptr<Ticket> submit(std::size_t bytes, std::function<api::Plan()> plan,
                               std::function<void(api::Response)> finish);
  void abandon(const std::weak_ptr<Ticket>& ticket);

 private:
  using TicketPointer = std::shared_ptr<Ticket>;
  using Queue = std::multimap<Clock::time_point, TicketPointer>;
  using Lock = std::unique_lock<std::mutex>;

  struct Lane {
    std::size_t most_bytes = 0;  // of a request
    double share = 0;
    double patience = 0;          // the longest wait to admit, in seconds
    double most_work = 0;         // what its share of the threads gets through in that time
    std::size_t sure_places = 0;  // admitted however slow the model is
    Load load;
    Queue queue;
    double used = 0;  // seconds of work, over its share
  };

  void work();
  [[nodiscard]] TicketPointer choose() const;
  void requeue_or_finish(TicketPointer ticket, Lock& lock);

  std::size_t threads_;
  api::Metrics& metrics_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<Lane> lanes_;  // the shortest requests first
  double least_used_ = 0;    // by any lane with work, so that an idle one saves up no claim
  bool stopping_ = false;
  std::vector<std::jthread> workers_;
};

}  // namespace barb::http
