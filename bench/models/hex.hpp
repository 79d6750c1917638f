#pragma once

#include <array>
#include <cstdint>

#include <riposte/game.hpp>

namespace models {

/// Hex without the swap rule, and with no estimate. Player 0 joins the first row to the last, and
/// player 1 the first column to the last.
template <int Size = 8>
  requires(Size >= 2 && Size <= 8)
struct Hex {
  /// Bit `Size * row + column`. A cell touches those beside, above and below it, the one above and
  /// to the right, and the one below and to the left.
  using Cells = std::uint64_t;

  struct State {
    std::array<Cells, 2> stones{};
    /// The stones that are joined to their player's first edge.
    std::array<Cells, 2> anchored{};
    riposte::Player turn = 0;

    bool operator==(const State&) const = default;
  };
  using Move = std::uint8_t;

  riposte::Player to_move(const State& s) const { return s.turn; }

  riposte::BitMoves<Move> moves(const State& s) const {
    return riposte::BitMoves<Move>{board & ~(s.stones[0] | s.stones[1])};
  }

  State next(const State& s, Move cell) const {
    const Cells placed = Cells{1} << cell;
    if (s.turn == 0) {
      const Cells own = s.stones[0] | placed;
      return {{own, s.stones[1]}, {grown(s.anchored[0], placed, own, first_row), s.anchored[1]}, 1};
    }
    const Cells own = s.stones[1] | placed;
    return {
        {s.stones[0], own}, {s.anchored[0], grown(s.anchored[1], placed, own, first_column)}, 0};
  }

  bool is_over(const State& s) const {
    return ((s.anchored[0] & last_row) | (s.anchored[1] & last_column)) != 0;
  }

  int score(const State& s, riposte::Player p) const {
    if (!is_over(s)) return 0;
    return p == s.turn ? -1 : 1;
  }

  std::uint64_t key(const State& s) const { return riposte::key_of(s.stones); }

 private:
  static constexpr Cells board = ~Cells{0} >> (64 - Size * Size);
  static constexpr Cells first_row = (Cells{1} << Size) - 1;
  static constexpr Cells last_row = first_row << Size * (Size - 1);
  static constexpr Cells first_column = board / first_row;
  static constexpr Cells last_column = first_column << (Size - 1);

  static Cells neighbours(Cells cells) {
    const Cells right = (cells & ~last_column) << 1;
    const Cells left = (cells & ~first_column) >> 1;
    return right | left | (cells | right) >> Size | (cells | left) << Size;
  }

  /// `anchored`, and whatever the stone just placed joins to it or to the edge.
  static Cells grown(Cells anchored, Cells placed, Cells own, Cells edge) {
    Cells reached = placed & (edge | neighbours(anchored));
    while (reached != 0) {
      anchored |= reached;
      reached = neighbours(reached) & own & ~anchored;
    }
    return anchored;
  }
};

}  // namespace models
