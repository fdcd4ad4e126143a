#include "server/http/scheduler.hpp"

#include <algorithm>
#include <utility>

namespace barb::http {
namespace {

// Even an empty text costs about as much as this many bytes more of a long one.
constexpr std::size_t overhead_bytes = 64;

}  // namespace

struct Scheduler::Ticket {
  Task task;
  Lane& lane;
  std::function<void(api::Response)> finish;
  Clock::time_point arrived = Clock::now();
  Queue::iterator place;

  // A request is parsed at once, so that a bad one is refused quickly. Then the one with the least left to
  // read goes first, but is overtaken only by those that come within half of the lane's patience.
  [[nodiscard]] Clock::time_point due() const {
    if (!task.planned()) return Clock::time_point::min();
    const double size = static_cast<double>(task.bytes_left()) / static_cast<double>(lane.most_bytes);
    return arrived + duration_of(size * lane.patience / 2);
  }
};

Scheduler::Scheduler(std::size_t threads, double queue_seconds, api::Metrics& metrics)
    : threads_(threads), metrics_(metrics) {
  const auto add_lane = [&](std::size_t most_bytes, double share, double patience, std::size_t sure_places) {
    const double most_work = patience * share * static_cast<double>(threads);
    lanes_.push_back({most_bytes, share, patience, most_work, sure_places, {Backlog(most_work)}});
  };
  add_lane(std::size_t{8} << 10U, 0.5, queue_seconds, 16);
  add_lane(std::size_t{128} << 10U, 0.25, 10 * queue_seconds, 4);
  add_lane(api::max_request_bytes, 0.25, 40 * queue_seconds, 1);
  for (std::size_t index = 0; index < threads; ++index) workers_.emplace_back([this] { work(); });
}

Scheduler::~Scheduler() {
  const std::scoped_lock lock(mutex_);
  stopping_ = true;
  wake_.notify_all();
}

std::weak_ptr<Scheduler::Ticket> Scheduler::submit(std::size_t bytes, std::function<api::Plan()> plan,
                                                   std::function<void(api::Response)> finish) {
  Lane& lane = *std::find_if(lanes_.begin(), lanes_.end() - 1,
                             [&](const Lane& each) { return bytes <= each.most_bytes; });
  Lock lock(mutex_);
  const double excess = lane.load.backlog.seconds() - lane.most_work;
  if (excess > 0 && lane.queue.size() >= lane.sure_places) {
    lock.unlock();
    throw api::server_busy(excess / static_cast<double>(threads_));
  }
  const auto ticket = std::make_shared<Ticket>(Task(std::move(plan), bytes + overhead_bytes, lane.load), lane,
                                               std::move(finish));
  ticket->place = lane.queue.emplace(ticket->due(), ticket);
  lock.unlock();
  wake_.notify_one();
  return ticket;
}

void Scheduler::abandon(const std::weak_ptr<Ticket>& ticket) {
  auto alive = ticket.lock();
  if (!alive) return;
  Lock lock(mutex_);
  if (alive->task.finished()) return;
  alive->task.end_with({.status = client_left});
  requeue_or_finish(std::move(alive), lock);
  wake_.notify_one();  // a text may have waited for its room
}

void Scheduler::work() {
  Lock lock(mutex_);
  while (!stopping_) {
    TicketPointer ticket = choose();
    if (!ticket) {
      wake_.wait(lock);
      continue;
    }
    Lane& lane = ticket->lane;
    least_used_ = lane.used = std::max(lane.used, least_used_);
    auto step = ticket->task.claim();
    if (choose()) wake_.notify_one();

    lock.unlock();
    const auto start = Clock::now();
    ticket->task.perform(step, metrics_);
    const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
    lock.lock();

    lane.used += seconds / lane.share;
    ticket->task.settle(step, seconds);
    requeue_or_finish(std::move(ticket), lock);
  }
}

// The first request with a step to take, in the lane that has had least of its share.
Scheduler::TicketPointer Scheduler::choose() const {
  TicketPointer chosen;
  for (const Lane& lane : lanes_) {
    if (chosen && chosen->lane.used <= std::max(lane.used, least_used_)) continue;
    const auto first =
        std::ranges::find_if(lane.queue, [](const auto& entry) { return entry.second->task.has_step(); });
    if (first != lane.queue.end()) chosen = first->second;
  }
  return chosen;
}

void Scheduler::requeue_or_finish(TicketPointer ticket, Lock& lock) {
  Queue& queue = ticket->lane.queue;
  queue.erase(ticket->place);
  if (!ticket->task.finished()) {
    ticket->place = queue.emplace(ticket->due(), ticket);
    return;
  }
  auto response = ticket->task.retire();
  lock.unlock();
  ticket->finish(std::move(response));
  ticket.reset();
  lock.lock();
}

}  // namespace barb::http
