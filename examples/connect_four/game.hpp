#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <optional>

#include <riposte/core/bit_moves.hpp>
#include <riposte/core/types.hpp>

#include "connect_four/rules.hpp"
#include "connect_four/threats.hpp"

namespace connect_four {

/// The rules, and all that an engine can use to search them.
struct ConnectFour : Rules {
  using State = Position;

  /// A win is worth this much for each stone that the winner has left, plus one. Estimates lie
  /// between the slowest loss and the slowest win.
  static constexpr int point = 100;
  static constexpr bool score_tells_distance = true;

  State next(const State& s, Move drop) const { return s.after(cell_of(drop)); }
  bool is_over(const State& s) const { return s.lost || s.stones == cell_count; }

  int score(const State& s, riposte::Player p) const {
    const int for_mover = s.lost ? -win_at(s.stones) : estimate(s);
    return p == to_move(s) ? for_mover : -for_mover;
  }

  /// Exact: a marker on top of each column, and the mover's stones below it.
  std::uint64_t key(const State& s) const { return s.taken() + bottom_row + s.mover; }
  std::uint64_t symmetric_key(const State& s) const { return std::min(key(s), mirrored(key(s))); }

  riposte::BitMoves<Move> promising_moves(const State& s) const {
    if (s.winning_drops() != 0) return riposte::BitMoves<Move>{s.winning_drops()};
    return s.safe_drops() != 0 ? riposte::BitMoves<Move>{s.safe_drops()} : moves(s);
  }

  /// Makes threats that the opponent's do not undercut, keeps those already made, and otherwise
  /// stays near the centre.
  int priority(const State& s, Move drop) const {
    const State after = next(s, drop);
    const int threats =
        std::popcount(after.waiter_threats & ~(and_above(after.mover_threats) << 1U));
    const bool spoils = (cell_of(drop) << 1U & s.mover_threats) != 0;
    return 10 * threats - (spoils ? 12 : 0) - std::abs(column_of(drop) - columns / 2);
  }

  riposte::Bounds<int> value_bounds(State s, riposte::Player p) const {
    // A forced move changes no value, and the end of a run of them shows more than its start.
    while (s.winning_drops() == 0 && std::has_single_bit(s.safe_drops()) &&
           s.stones < cell_count - 1) {
      s = s.after(s.safe_drops());
    }
    const auto [lower, upper] = bounds_for_mover(s);
    return p == to_move(s) ? riposte::Bounds{lower, upper} : riposte::Bounds{-upper, -lower};
  }

 private:
  /// The winner's score if the game ends with `stones` on the board; 0 if there is no room.
  static int win_at(int stones) { return std::max(cell_count + 2 - stones, 0) / 2 * point; }

  static riposte::Bounds<int> bounds_for_mover(const State& s) {
    if (s.winning_drops() != 0) return {win_at(s.stones + 1), win_at(s.stones + 1)};
    if (s.safe_drops() == 0) return {-win_at(s.stones + 2), -win_at(s.stones + 2)};
    const int lower = -win_at(s.stones + 4);
    if (const std::optional<int> end = follow_up(s)) return {lower, *end == 0 ? 0 : -win_at(*end)};
    return {lower, fours(whole_board & ~s.waiter) != 0 ? win_at(s.stones + 3) : 0};
  }

  /// The first player comes to own the odd rows and the second the even ones, so a threat there
  /// counts double.
  static int estimate(const State& s) {
    if (s.stones == cell_count) return 0;
    const auto worth = [](Cells own, Cells threats, Cells own_rows) {
      constexpr Cells middle = column_cells(2) | column_cells(3) | column_cells(4);
      return 4 * (std::popcount(threats) + std::popcount(threats & own_rows)) +
             std::popcount(own & middle) + std::popcount(own & column_cells(3));
    };
    const Cells movers_rows = s.stones % 2 == 0 ? odd_rows : even_rows;
    const int lead = worth(s.mover, s.mover_threats, movers_rows) -
                     worth(s.waiter, s.waiter_threats, ~movers_rows);
    return std::clamp(lead, 1 - point, point - 1);
  }
};

}  // namespace connect_four
