#pragma once

#include <array>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "server/api/plan.hpp"
#include "server/api/telemetry.hpp"

namespace barb::http {

// nginx's status for a client that left before its answer.
inline constexpr int client_left = 499;

// Runs requests on worker threads, a window at a time and in turn, so that a long text delays no short one.
class Scheduler {
 public:
  struct Task;

  Scheduler(std::size_t threads, api::Metrics& metrics);
  // Drops the tasks that are left.
  ~Scheduler();

  // Both callbacks run on a worker. `finish` is called once, also for a task that was abandoned.
  std::weak_ptr<Task> submit(std::function<api::Plan()> plan, std::function<void(api::Response)> finish);
  void abandon(const std::weak_ptr<Task>& task);

 private:
  using TaskPointer = std::shared_ptr<Task>;

  // A text that is being read takes some thirty times its size, so only so many long ones are open at once.
  struct Lane {
    std::size_t from_bytes = 0;
    std::size_t room = 0;
    std::deque<TaskPointer> parked;
  };

  void work();
  std::optional<api::Response> take_turn(Task& task);
  Lane* lane_for(std::size_t bytes);
  void requeue(TaskPointer task);
  void release_room(Task& task);
  void open_parked(Lane& lane);

  api::Metrics& metrics_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<TaskPointer> ready_;
  std::array<Lane, 2> lanes_;  // the longest texts first
  bool stopping_ = false;
  std::vector<std::jthread> workers_;
};

}  // namespace barb::http
