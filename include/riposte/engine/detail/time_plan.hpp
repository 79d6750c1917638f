#pragma once

#include <algorithm>
#include <chrono>

#include <riposte/core/error.hpp>
#include <riposte/core/limits.hpp>
#include <riposte/engine/options.hpp>

namespace riposte::detail::engine {

/// How much of a game clock one move may take.
class TimePlan {
 public:
  TimePlan(const GameClock& game_clock, Clock clock) : clock_(clock) {
    if (!(game_clock.left.count() >= 0) || !(game_clock.increment.count() >= 0) ||
        game_clock.moves_to_go < 0) {
      fail("a field of the option .game_clock is negative or NaN");
    }
    if (game_clock.left == no_time_limit || clock == nullptr) return;
    start_ = clock();
    // The reserve pays for the caller's own delays, and for a system that is slow to wake us.
    const Seconds usable =
        game_clock.left - std::min<Seconds>(game_clock.left / 2, std::chrono::milliseconds{20});
    const int moves =
        game_clock.moves_to_go > 0 ? std::min(game_clock.moves_to_go, usual_moves) : usual_moves;
    share_ = usable / moves + game_clock.increment * 0.75;
    limit_ = std::min(3 * share_, usable * (moves == 1 ? 0.8 : 0.4));
  }

  /// The most that the move may take.
  [[nodiscard]] Seconds limit() const { return limit_; }

  /// What a search that cannot stop early should take.
  [[nodiscard]] Seconds share() const { return std::min(share_, limit_); }

  /// Whether to start no further depth, after the same move has been best for `steady_depths`.
  [[nodiscard]] bool is_enough(int steady_depths, bool is_forced) const {
    if (limit_ == no_time_limit) return false;
    double part = steady_depths == 0 ? 1.2 : 0.7;
    if (steady_depths >= 5) part = 0.4;
    return is_forced || clock_() - start_ >= share_ * part;
  }

 private:
  /// The moves that a game is taken to have left.
  static constexpr int usual_moves = 25;

  Clock clock_;
  Seconds start_{};
  Seconds share_ = no_time_limit;
  Seconds limit_ = no_time_limit;
};

}  // namespace riposte::detail::engine
