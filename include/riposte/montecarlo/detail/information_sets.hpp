#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <riposte/core/detail/config.hpp>

namespace riposte::detail::mc {

/// One thread's statistics for the information sets that it has met more than once. A node's edges
/// lump together all that its player may hold; these tell one hand from another.
class InformationSets {
 public:
  /// One edge of a node, as one information set has found it.
  struct Arm {
    double visits = 0;
    /// Of rewards on the scale of `RewardRange::share`.
    double sum = 0;

    void add(double share) {
      ++visits;
      sum += share;
    }
  };

  static constexpr std::uint32_t none = 0xffffffff;

  /// Whether naming an information set is worth its time. In a large game few come twice, so
  /// after a while only a few are looked up, in case that changes.
  [[nodiscard]] bool is_worth_asking() const { return credit_ > 0; }
  void start_iteration() { credit_ += 1; }
  void count_miss() { credit_ -= miss_cost; }

  /// The index of the first of the `arms` of the set `key`; `none` at first sight, or if the table
  /// is full. A set whose node has gained edges starts again.
  [[nodiscard, RIPOSTE_NOINLINE]] std::uint32_t find(std::uint64_t key, std::uint32_t arms) {
    if (slots_.empty()) slots_.resize(slot_count);
    Slot* slot = &slots_[static_cast<std::size_t>(key % slot_count)];
    for (int tries = 1; tries < 4 && slot->key != key && slot->first != none; ++tries)
      slot = &slots_[static_cast<std::size_t>(key >> (16 * tries)) % slot_count];
    if (slot->key != key) {
      if (slot->first == none) slot->key = key;
      count_miss();
      return none;
    }
    if (slot->arms != arms) {
      if (arms_.size() + arms > most_arms) return none;
      *slot = {key, static_cast<std::uint32_t>(arms_.size()), arms};
      arms_.resize(arms_.size() + arms);
    }
    credit_ += hit_gain;
    return slot->first;
  }

  [[nodiscard]] Arm& arm(std::size_t index) { return arms_[index]; }
  [[nodiscard]] std::span<const Arm> arms(std::size_t first, std::size_t count) const {
    return std::span(arms_).subspan(first, count);
  }

 private:
  static constexpr std::size_t slot_count = 1U << 13U;
  static constexpr std::size_t most_arms = 1U << 17U;
  static constexpr std::int64_t miss_cost = 8;
  static constexpr std::int64_t hit_gain = 32;

  struct Slot {
    std::uint64_t key = 0;
    std::uint32_t first = none;
    std::uint32_t arms = 0;
  };

  std::vector<Slot> slots_;
  std::vector<Arm> arms_;
  std::int64_t credit_ = 128 * miss_cost;
};

}  // namespace riposte::detail::mc
