#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

#include <riposte/core/detail/config.hpp>
#include <riposte/core/key.hpp>
#include <riposte/montecarlo/detail/find_from.hpp>
#include <riposte/montecarlo/detail/spin_lock.hpp>

namespace riposte::detail::mc {

inline constexpr unsigned move_code_bits = 11;
inline constexpr std::size_t move_code_count = std::size_t{1} << move_code_bits;

/// A short name for a side's move. Small numbers, such as the cells of a board, never share one.
[[nodiscard, RIPOSTE_INLINE]] inline std::uint16_t move_code(std::uint64_t number, Player side) {
  constexpr std::uint64_t per_side = 400;
  return static_cast<std::uint16_t>((number + per_side * static_cast<std::uint64_t>(side)) *
                                        0x9e3779b97f4a7c15U >>
                                    (64U - move_code_bits));
}

/// Numbers moves, so that what is learned of one in some states can be used in others. Moves that
/// offer only `==` are looked up among the first few that the tree holds, and the rest share a
/// number.
template <class Move>
class MoveNumbers {
 public:
  [[nodiscard]] std::uint64_t of(const Move& move) const {
    const std::size_t count = count_.load(std::memory_order_acquire);
    const std::size_t index =
        find_from(0, count, [&](std::size_t at) { return static_cast<bool>(*known_[at] == move); });
    return index < count ? index : most;
  }

  void introduce(const Move& move, bool is_shared) {
    if (count_.load(std::memory_order_relaxed) == most || of(move) < most) return;
    const SpinLock::Guard guard(lock_, is_shared);
    const std::size_t count = count_.load(std::memory_order_relaxed);
    if (count == most || of(move) < most) return;
    known_[count].emplace(move);
    count_.store(count + 1, std::memory_order_release);
  }

  void copy(const MoveNumbers& other) {
    known_ = other.known_;
    count_ = other.count_.load();
  }

 private:
  static constexpr std::size_t most = 384;

  std::vector<std::optional<Move>> known_{most};
  std::atomic<std::size_t> count_ = 0;
  SpinLock lock_;
};

template <Keyable Move>
class MoveNumbers<Move> {
 public:
  [[nodiscard, RIPOSTE_INLINE]] std::uint64_t of(const Move& move) const {
    if constexpr (std::is_integral_v<Move> || std::is_enum_v<Move>) {
      return static_cast<std::uint64_t>(move);
    } else {
      return mix(riposte::key_of(move));
    }
  }

  void introduce(const Move& /*move*/, bool /*is_shared*/) {}
  void copy(const MoveNumbers& /*other*/) {}
};

}  // namespace riposte::detail::mc
