#pragma once

#include <atomic>
#include <thread>

#include <riposte/core/detail/config.hpp>

namespace riposte::detail::mc {

/// A lock of one byte, for work that takes less time than putting a thread to sleep.
class SpinLock {
 public:
  /// Holds the lock to the end of the scope. A search on one thread skips it.
  class Guard {
   public:
    [[RIPOSTE_INLINE]] Guard(SpinLock& lock, bool is_shared) : lock_(is_shared ? &lock : nullptr) {
      if (is_shared && lock.is_held_.exchange(true, std::memory_order_acquire)) lock.wait();
    }
    Guard(const Guard&) = delete;
    Guard& operator=(const Guard&) = delete;
    [[RIPOSTE_INLINE]] ~Guard() {
      if (lock_ != nullptr) lock_->is_held_.store(false, std::memory_order_release);
    }

   private:
    SpinLock* lock_;
  };

 private:
  [[RIPOSTE_NOINLINE]] void wait() {
    constexpr unsigned spins_before_yielding = 4096;
    for (unsigned spins = 1;; ++spins) {
      if (!is_held_.load(std::memory_order_relaxed) &&
          !is_held_.exchange(true, std::memory_order_acquire)) {
        return;
      }
      if (spins % spins_before_yielding == 0) std::this_thread::yield();
    }
  }

  std::atomic<bool> is_held_ = false;
};

}  // namespace riposte::detail::mc
