#pragma once

#include <atomic>
#include <concepts>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include <riposte/core/limits.hpp>

namespace riposte::detail {

/// Threads that wait for work. A new thread can take milliseconds to reach a free core, so a
/// caller that runs many short jobs keeps its crew.
class Crew {
 public:
  explicit Crew(int threads) : threads_(threads) {}
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  ~Crew() {
    announce([&] { round_ = dismissed; });
    for (std::thread& helper : helpers_) helper.join();
  }

  [[nodiscard]] int size() const { return threads_; }

  /// Runs `work(0)` here and `work(1)` .. `work(size() - 1)` beside it, and waits for them all.
  /// If one throws, `cancel()` asks the others to finish, and the exception is thrown again here.
  void run(const std::function<void(int)>& work, const std::function<void()>& cancel) {
    while (std::ssize(helpers_) + 1 < threads_) {
      const int index = static_cast<int>(helpers_.size()) + 1;
      helpers_.emplace_back([this, index, seen = round_.load()] { serve(index, seen); });
    }
    announce([&] {
      work_ = &work;
      cancel_ = &cancel;
      busy_ = threads_ - 1;
      ++round_;
    });
    perform(0);
    await([&] { return busy_ == 0; });
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  static constexpr long long dismissed = -1;

  void serve(int index, long long seen) {
    for (;; ++seen) {
      await([&] { return round_ != seen; });
      if (round_ == dismissed) return;
      perform(index);
      announce([&] { --busy_; });
    }
  }

  void perform(int index) {
    try {
      (*work_)(index);
    } catch (...) {
      announce([&] { failure_ = failure_ ? failure_ : std::current_exception(); });
      (*cancel_)();
    }
  }

  void announce(const auto& change) {
    const std::scoped_lock lock(mutex_);
    change();
    changed_.notify_all();
  }

  /// Stays awake for a moment first, because waking a core takes longer than many a job.
  void await(const auto& ready) {
    const Seconds bedtime = steady_time() + std::chrono::microseconds{300};
    while (steady_time() < bedtime) {
      if (ready()) return;
      std::this_thread::yield();
    }
    std::unique_lock lock(mutex_);
    changed_.wait(lock, ready);
  }

  int threads_;
  std::vector<std::thread> helpers_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<long long> round_ = 0;
  std::atomic<int> busy_ = 0;
  const std::function<void(int)>* work_ = nullptr;
  const std::function<void()>* cancel_ = nullptr;
  std::exception_ptr failure_;
};

/// `Crew::run`, on threads that last for this one job.
template <std::invocable<int> Work, std::invocable Cancel>
void run_on_threads(int threads, const Work& work, const Cancel& cancel) {
  Crew(threads).run(std::cref(work), std::cref(cancel));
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
