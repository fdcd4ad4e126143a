#pragma once

#include <condition_variable>
#include <cstddef>
#include <exception>
#include <map>
#include <mutex>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>

namespace barb {

// Maps the items that `next` gives through `work` on several threads, and hands the outputs to `emit` in the
// items' order. Only a few items a thread are held at once. `next` and `emit` each run on one thread at a
// time. When one of the three throws, earlier items are still emitted, and then the exception is rethrown.
template <typename Next, typename Work, typename Emit>
void map_in_order(std::size_t threads, Next next, Work work, Emit emit) {
  using Item = std::invoke_result_t<Next>::value_type;
  const std::size_t most_held = 32 * threads;

  std::mutex reading;  // held while `next` waits on a pipe, so that finished items can still be written
  std::size_t taken = 0;
  bool ended = false;

  std::mutex writing;
  std::condition_variable caught_up;
  std::map<std::size_t, std::invoke_result_t<Work, Item>> finished;
  std::size_t emitted = 0;
  std::exception_ptr failure;

  const auto run_one = [&] {
    std::unique_lock read_lock(reading);
    {
      std::unique_lock lock(writing);
      caught_up.wait(lock, [&] { return failure || taken - emitted < most_held; });
      if (failure || ended) return false;
    }
    ended = true;  // and stays so if `next` throws
    auto item = next();
    if (!item) return false;
    ended = false;
    const std::size_t index = taken++;
    read_lock.unlock();

    auto output = work(std::move(*item));
    const std::scoped_lock lock(writing);
    finished.emplace(index, std::move(output));
    while (auto ready = finished.extract(emitted)) {
      emit(std::move(ready.mapped()));
      ++emitted;
    }
    caught_up.notify_all();
    return true;
  };
  const auto run_all = [&] {
    try {
      while (run_one()) {
      }
    } catch (...) {
      const std::scoped_lock lock(writing);
      if (!failure) failure = std::current_exception();
      caught_up.notify_all();
    }
  };

  {
    std::vector<std::jthread> helpers;
    for (std::size_t helper = 1; helper < threads; ++helper) helpers.emplace_back(run_all);
    run_all();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace barb
