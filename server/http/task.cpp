#include "server/http/task.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace barb::http {
namespace {

using enum Task::Step::Kind;

// A text that is being read takes some thirty times its size.
constexpr std::size_t max_open_bytes = 2 * max_text_bytes;

}  // namespace

Task::Task(std::function<api::Plan()> make_plan, std::size_t bytes, Load& load)
    : make_plan_(std::move(make_plan)), load_(load), bytes_left_(bytes) {
  load_.backlog.add(bytes);
}

bool Task::has_step() const {
  if (response_) return false;
  if (!planned_ || texts_read_ == plan_.texts.size()) return running_ == 0;
  if (!open_.empty()) return true;
  return next_text_ < plan_.texts.size() &&
         load_.open_bytes + plan_.texts[next_text_].size() <= max_open_bytes;
}

Task::Step Task::claim() {
  ++running_;
  if (!planned_) return {plan};
  if (texts_read_ == plan_.texts.size()) return {respond};
  if (open_.empty()) {
    open_bytes_ += plan_.texts[next_text_].size();
    load_.open_bytes += plan_.texts[next_text_].size();
    return {open, next_text_++};
  }
  OpenText& first = open_.front();
  Step step{run, first.text, first.job, first.next_run++, first.runs};
  if (first.next_run == first.runs) open_.pop_front();
  return step;
}

void Task::perform(Step& step, api::Metrics& metrics) {
  try {
    if (step.kind == plan) {
      plan_ = std::exchange(make_plan_, {})();
      results_.resize(plan_.texts.size());
    } else if (step.kind == respond) {
      step.response = plan_.respond(plan_.texts, results_);
    } else {
      read(step, metrics);
    }
  } catch (const std::exception&) {
    step.response = api::current_error_response();
  }
}

void Task::read(Step& step, api::Metrics& metrics) try {
  if (step.kind == open) {
    step.job = std::make_shared<SharedJob>(*plan_.detector, plan_.texts[step.text], plan_.options);
    step.runs = step.job->runs();
  }
  step.text_read = step.kind == open ? step.runs == 0 : step.job->run(step.run);
  if (step.text_read) {
    const Result& result = results_[step.text] = step.job->result();
    metrics.count_text(result.toxic(), result.supported);
  }
  if (step.text_read || step.kind == run) step.job.reset();  // freed here, outside the lock
} catch (const Error& error) {
  // The texts were checked, so the fault is the model's and not the client's.
  api::log_event("model_failed", {{"error", error.what()}});
  throw std::runtime_error(error.what());
}

void Task::settle(Step& step, double seconds) {
  --running_;
  if (step.response) return end_with(std::move(*step.response));
  if (step.kind == plan) {
    planned_ = true;
    double text_bytes = 1;
    for (const auto& text : plan_.texts) text_bytes += static_cast<double>(text.size());
    bytes_per_text_byte_ = static_cast<double>(bytes_left_) / text_bytes;
  }
  if (step.kind == run) count_run(step, seconds);
  if (step.job) open_.push_back({step.text, std::move(step.job), step.runs});
  if (step.text_read) {
    ++texts_read_;
    open_bytes_ -= plan_.texts[step.text].size();
    load_.open_bytes -= plan_.texts[step.text].size();
  }
}

void Task::count_run(const Step& step, double seconds) {
  const double bytes = bytes_per_text_byte_ * static_cast<double>(plan_.texts[step.text].size()) /
                       static_cast<double>(step.runs);
  const auto done = std::min(bytes_left_, static_cast<std::size_t>(bytes));
  bytes_left_ -= done;
  load_.backlog.drop(done);
  load_.backlog.measure(bytes, seconds);
}

void Task::end_with(api::Response response) {
  if (!response_) response_ = std::move(response);
}

api::Response Task::retire() {
  load_.backlog.drop(std::exchange(bytes_left_, 0));
  load_.open_bytes -= std::exchange(open_bytes_, 0);
  return std::move(*response_);
}

}  // namespace barb::http
