#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "server/api/plan.hpp"
#include "server/api/telemetry.hpp"
#include "server/detector/shared_job.hpp"
#include "server/http/backlog.hpp"

namespace barb::http {

// What the tasks of one lane add up to.
struct Load {
  Backlog backlog;
  std::size_t open_bytes = 0;  // of texts that are being read
};

// One request as steps that any threads may take: parse it, open each text, run each window, respond.
// Every call but perform() needs the scheduler's lock.
class Task {
 public:
  struct Step {
    enum class Kind : std::uint8_t { plan, open, run, respond };

    Kind kind;
    std::size_t text = 0;
    std::shared_ptr<SharedJob> job;
    std::size_t run = 0;
    // The rest is what came of it.
    std::size_t runs = 0;
    bool text_read = false;
    std::optional<api::Response> response;
  };

  Task(std::function<api::Plan()> make_plan, std::size_t bytes, Load& load);

  [[nodiscard]] bool has_step() const;
  Step claim();
  void perform(Step& step, api::Metrics& metrics);
  void settle(Step& step, double seconds);
  // Starts no more steps. Of several responses, the first stands.
  void end_with(api::Response response);

  [[nodiscard]] bool planned() const { return planned_; }
  [[nodiscard]] std::size_t bytes_left() const { return bytes_left_; }
  [[nodiscard]] bool finished() const { return response_ && running_ == 0; }
  // Takes a finished task's share off the load.
  api::Response retire();

 private:
  struct OpenText {
    std::size_t text = 0;
    std::shared_ptr<SharedJob> job;
    std::size_t runs = 0;
    std::size_t next_run = 0;
  };

  void read(Step& step, api::Metrics& metrics);
  void count_run(const Step& step, double seconds);

  std::function<api::Plan()> make_plan_;
  Load& load_;
  api::Plan plan_;
  bool planned_ = false;
  std::vector<Result> results_;
  std::optional<api::Response> response_;

  std::deque<OpenText> open_;  // those with runs that nobody has claimed
  std::size_t next_text_ = 0;
  std::size_t texts_read_ = 0;
  std::size_t running_ = 0;

  std::size_t open_bytes_ = 0;
  std::size_t bytes_left_;
  double bytes_per_text_byte_ = 1;  // the body also holds JSON's keys and escapes
};

}  // namespace barb::http
