#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace gridworld {

/// Remembers recent answers in a fixed amount of memory. Keys must be well mixed.
template <class Answer>
class Memo {
 public:
  /// `compute` may use this memo itself.
  template <class Compute>
  [[nodiscard]] Answer recall(std::uint64_t key, const Compute& compute) {
    Entry& entry = entries_[key % size];
    // The low bit is known from the place, so it can mark an entry as used.
    if (entry.key != (key | 1U)) entry = {key | 1U, compute()};
    return entry.answer;
  }

 private:
  static constexpr std::size_t size = std::size_t{1} << 14U;

  struct Entry {
    std::uint64_t key = 0;
    Answer answer{};
  };

  std::vector<Entry> entries_ = std::vector<Entry>(size);
};

}  // namespace gridworld
