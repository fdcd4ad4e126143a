#include "server/http/scheduler.hpp"

#include <algorithm>
#include <atomic>
#include <stdexcept>
#include <utility>

namespace barb::http {

struct Scheduler::Task {
  std::function<api::Plan()> make_plan;
  std::function<void(api::Response)> finish;
  std::atomic<bool> abandoned = false;
  api::Plan plan;
  std::optional<Job> job;
  std::vector<Result> results;
  std::size_t room = 0;  // held in a lane, for the text that is open or next

  [[nodiscard]] bool all_read() const { return results.size() == plan.texts.size(); }
  [[nodiscard]] const std::string& text() const { return plan.texts[results.size()]; }
};

Scheduler::Scheduler(std::size_t threads, api::Metrics& metrics) : metrics_(metrics) {
  lanes_[0] = {.from_bytes = std::size_t{64} << 10U, .room = max_text_bytes * ((threads + 1) / 2)};
  lanes_[1] = {.from_bytes = std::size_t{4} << 10U, .room = max_text_bytes / 4 * threads};
  for (std::size_t index = 0; index < threads; ++index) workers_.emplace_back([this] { work(); });
}

Scheduler::~Scheduler() {
  const std::scoped_lock lock(mutex_);
  stopping_ = true;
  wake_.notify_all();
}

std::weak_ptr<Scheduler::Task> Scheduler::submit(std::function<api::Plan()> plan,
                                                 std::function<void(api::Response)> finish) {
  auto task = std::make_shared<Task>(std::move(plan), std::move(finish));
  {
    const std::scoped_lock lock(mutex_);
    ready_.push_back(task);
  }
  wake_.notify_one();
  return task;
}

void Scheduler::abandon(const std::weak_ptr<Task>& task) {
  const auto alive = task.lock();
  if (!alive) return;
  const std::scoped_lock lock(mutex_);
  alive->abandoned = true;
  for (Lane& lane : lanes_) {
    if (std::erase(lane.parked, alive) > 0) ready_.push_back(alive);
  }
  wake_.notify_one();
}

void Scheduler::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    wake_.wait(lock, [&] { return stopping_ || !ready_.empty(); });
    if (stopping_) return;
    TaskPointer task = std::move(ready_.front());
    ready_.pop_front();
    lock.unlock();
    std::optional<api::Response> response;
    try {
      response = take_turn(*task);
    } catch (const std::exception&) {
      response = api::current_error_response();
    }
    if (response) {
      task->job.reset();
      task->finish(std::move(*response));
    }
    lock.lock();
    if (!task->job) release_room(*task);
    if (!response) requeue(std::move(task));
  }
}

std::optional<api::Response> Scheduler::take_turn(Task& task) {
  if (task.abandoned) return api::Response{.status = client_left};
  if (task.make_plan) task.plan = std::exchange(task.make_plan, {})();
  if (!task.all_read()) {
    if (task.room == 0 && lane_for(task.text().size()) != nullptr) return std::nullopt;
    try {
      if (!task.job) task.job.emplace(task.plan.detector->pipeline(), task.text(), task.plan.options);
      task.plan.detector->step(*task.job);
    } catch (const Error& error) {
      // The texts were checked, so the fault is the model's and not the client's.
      api::log_event("model_failed", {{"error", error.what()}});
      throw std::runtime_error(error.what());
    }
    if (task.job->next()) return std::nullopt;
    const Result& result = task.results.emplace_back(task.job->result());
    metrics_.count_text(result.toxic(), result.supported);
    task.job.reset();
  }
  if (!task.all_read()) return std::nullopt;
  return task.plan.respond(task.plan.texts, task.results);
}

Scheduler::Lane* Scheduler::lane_for(std::size_t bytes) {
  auto* lane = std::ranges::find_if(lanes_, [&](const Lane& each) { return bytes >= each.from_bytes; });
  return lane == lanes_.end() ? nullptr : lane;
}

void Scheduler::requeue(TaskPointer task) {
  Lane* lane = task->job || task->abandoned ? nullptr : lane_for(task->text().size());
  if (lane == nullptr) {
    ready_.push_back(std::move(task));
    return;
  }
  lane->parked.push_back(std::move(task));
  open_parked(*lane);
}

void Scheduler::release_room(Task& task) {
  Lane* lane = lane_for(task.room);
  if (lane == nullptr) return;
  lane->room += std::exchange(task.room, 0);
  open_parked(*lane);
}

void Scheduler::open_parked(Lane& lane) {
  while (!lane.parked.empty() && lane.parked.front()->text().size() <= lane.room) {
    Task& task = *ready_.emplace_back(std::move(lane.parked.front()));
    lane.parked.pop_front();
    task.room = task.text().size();
    lane.room -= task.room;
    wake_.notify_one();
  }
}

}  // namespace barb::http
