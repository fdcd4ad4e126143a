#include "server/http/scheduler.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <future>
#include <semaphore>

#include "tests/scratch_folder.hpp"
#include "tests/server/support/toy_bundle.hpp"

using namespace barb;
using namespace barb::testing;

namespace {

// One worker, held up until run() so that everything submitted before that waits together.
struct Held {
  explicit Held(double queue_seconds = 1e4) : scheduler(std::in_place, 1, queue_seconds, metrics) {
    std::promise<void> holding;
    auto held = holding.get_future();
    scheduler->submit(
        0,
        [&] {
          holding.set_value();
          gate.acquire();
          return api::Plan::answer({});
        },
        [](auto) {});
    held.wait();
  }
  ~Held() {
    gate.release();
    scheduler.reset();
  }

  auto submit(char name, std::size_t bytes, bool malformed = false) {
    const auto plan = [=, this]() -> api::Plan {
      if (malformed) throw Error("malformed");
      std::string text;
      while (text.size() < bytes) text += "word ";
      return {&detector, {}, {text}, [](auto, auto) { return api::Response{}; }};
    };
    auto ticket = scheduler->submit(bytes, plan, [=, this](const api::Response& response) {
      order += response.status == http::client_left ? '-' : name;
      finished.release();
    });
    ++admitted;
    return ticket;
  }

  // The names, in the order of their answers.
  std::string run() {
    gate.release();
    for (; admitted > 0; --admitted) finished.acquire();
    return order;
  }

  ScratchFolder folder;
  Detector detector{ToyBundle{}.write(folder.path())};
  api::Metrics metrics;
  std::counting_semaphore<> gate{0};
  std::counting_semaphore<> finished{0};
  std::string order;
  int admitted = 0;
  std::optional<http::Scheduler> scheduler;
};

}  // namespace

TEST_CASE("the request with least to read goes first", "[scheduler]") {
  Held held;
  held.submit('c', 1100);
  held.submit('d', 8000);
  held.submit('a', 10);
  held.submit('b', 500);
  CHECK(held.run() == "abcd");
}

TEST_CASE("a request is overtaken for only so long", "[scheduler]") {
  Held held(0.01);
  held.submit('a', 8000);
  std::this_thread::sleep_for(std::chrono::milliseconds(10));
  held.submit('b', 10);
  CHECK(held.run() == "ab");
}

TEST_CASE("a queue of short requests starves no longer one", "[scheduler]") {
  Held held;
  for (int count = 0; count < 2000; ++count) held.submit('s', 8000);
  held.submit('m', 9000);
  held.submit('l', 140'000);
  CHECK(held.run().back() == 's');
}

TEST_CASE("a malformed request waits for no other's text", "[scheduler]") {
  Held held;
  held.submit('l', 140'000);
  held.submit('x', 1'000'000, true);
  CHECK(held.run() == "xl");
}

TEST_CASE("each lane refuses by its own wait, and has room again when a client leaves", "[scheduler]") {
  Held held(0.1);
  const auto first = held.submit('l', 1'000'000);
  CHECK_THROWS_AS(held.submit('l', 140'000), api::Refusal);
  for (int count = 0; count < 15; ++count) held.submit('s', 8000);
  CHECK_THROWS_AS(held.submit('s', 10), api::Refusal);
  held.submit('m', 9000);
  held.scheduler->abandon(first);
  CHECK(held.order == "-");
  held.submit('l', 140'000);
  CHECK(held.run().size() == 18);
}

TEST_CASE("a backlog's time follows the speed last measured", "[scheduler]") {
  http::Backlog backlog(1);
  backlog.add(3000);
  backlog.drop(1000);
  for (const double seconds : {0.01, 0.5, 0.02}) {
    for (int run = 0; run < 1000; ++run) backlog.measure(1000, seconds);
    CHECK(backlog.seconds() == Catch::Approx(2 * seconds).epsilon(0.01));
  }
}
