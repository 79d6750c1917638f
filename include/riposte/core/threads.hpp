#pragma once

#include <atomic>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <thread>
#include <vector>

namespace riposte::detail {

/// Runs `work(0)` here and `work(1)` .. `work(threads - 1)` beside it, and waits for them all.
/// If one throws, `cancel()` asks the others to finish, and the exception is thrown again here.
template <std::invocable<int> Work, std::invocable Cancel>
void run_on_threads(int threads, const Work& work, const Cancel& cancel) {
  std::exception_ptr failure;
  std::atomic<bool> failed = false;
  const auto guarded = [&](const auto& step) {
    try {
      step();
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
      cancel();
    }
  };
  std::vector<std::thread> helpers;
  guarded([&] {
    for (int index = 1; index < threads; ++index) {
      helpers.emplace_back([&, index] { guarded([&] { work(index); }); });
    }
    work(0);
  });
  for (std::thread& helper : helpers) helper.join();
  if (failure) std::rethrow_exception(failure);
}

/// Runs `job(0)` .. `job(count - 1)`, each once, on whichever thread is free.
template <std::invocable<std::size_t> Job>
void for_each_index(std::size_t count, int threads, const Job& job) {
  std::atomic<std::size_t> next = 0;
  run_on_threads(
      threads,
      [&](int) {
        for (std::size_t index = next++; index < count; index = next++) job(index);
      },
      [&] { next = count; });
}

}  // namespace riposte::detail
