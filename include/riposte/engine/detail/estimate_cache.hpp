#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <riposte/core/detail/config.hpp>

namespace riposte::detail::engine {

/// One thread's latest estimates, by key. Each depth meets many of the positions of the one before.
class EstimateCache {
 public:
  /// Takes the memory, which most searches do without.
  void open() { slots_.resize(size); }
  void clear() { slots_.clear(); }

  template <std::invocable Estimate>
  [[nodiscard, RIPOSTE_INLINE]] std::int64_t find(std::uint64_t key, const Estimate& estimate) {
    Slot& slot = slots_[static_cast<std::size_t>(key % size)];
    if (slot.key != key) slot = {key, estimate()};
    return slot.ordinal;
  }

 private:
  static constexpr std::size_t size = std::size_t{1} << 14U;

  struct Slot {
    std::uint64_t key = 0;
    std::int64_t ordinal = 0;
  };

  std::vector<Slot> slots_;
};

}  // namespace riposte::detail::engine
