#pragma once

#include <bit>
#include <cstdint>

#include <riposte/core/bit_moves.hpp>
#include <riposte/core/random.hpp>
#include <riposte/core/types.hpp>

#include "connect_four/bitboard.hpp"

namespace connect_four {

/// A move is the cell that its stone lands in.
enum class Drop : std::uint8_t {};

[[nodiscard]] constexpr Cells cell_of(Drop drop) { return Cells{1} << static_cast<unsigned>(drop); }
[[nodiscard]] constexpr int column_of(Drop drop) { return static_cast<int>(drop) / 8; }

/// The bare rules, scored by wins and losses only. Moves run from left to right.
struct Rules {
  struct State {
    /// The stones of the player to move, and of the one who has just moved.
    Cells mover = 0;
    Cells waiter = 0;
    int stones = 0;

    [[nodiscard]] constexpr Cells taken() const { return mover | waiter; }
    bool operator==(const State&) const = default;
  };
  using Move = Drop;

  riposte::Player to_move(const State& s) const { return s.stones & 1; }

  riposte::BitMoves<Move> moves(const State& s) const {
    return riposte::BitMoves<Move>{playable(s.taken())};
  }

  State next(const State& s, Move drop) const {
    return {s.waiter, s.mover | cell_of(drop), s.stones + 1};
  }

  bool is_over(const State& s) const { return fours(s.waiter) != 0 || s.stones == cell_count; }

  int score(const State& s, riposte::Player p) const {
    if (fours(s.waiter) == 0) return 0;
    return p == to_move(s) ? -1 : 1;
  }

  /// Few columns are ever full, so drawing again is quicker than counting the open ones.
  Move random_move(const State& s, riposte::Rng& rng) const {
    const Cells open = playable(s.taken());
    for (;;) {
      const Cells cell = open & column_cells(rng.below(columns));
      if (cell != 0) return static_cast<Move>(std::countr_zero(cell));
    }
  }
};

}  // namespace connect_four
