#pragma once

#include <bit>
#include <optional>

#include "connect_four/bitboard.hpp"
#include "connect_four/rules.hpp"

// What can be read off a position without searching it. A threat is a free cell that would
// complete a four.
namespace connect_four {

/// Rows 1, 3 and 5, as players count them, and rows 2, 4 and 6.
inline constexpr Cells odd_rows = bottom_row * 0b010101;
inline constexpr Cells even_rows = bottom_row * 0b101010;

/// The cells, and all that stand above them.
[[nodiscard]] constexpr Cells and_above(Cells cells) {
  constexpr Cells guards = bottom_row << 7U;
  return (cells | ~((cells | guards) - bottom_row)) & whole_board;
}

/// A position that keeps its threats, since all that follows asks for them.
struct Position : Rules::State {
  Cells mover_threats = 0;
  Cells waiter_threats = 0;
  /// The last move completed a four.
  bool lost = false;

  [[nodiscard]] constexpr Position after(Cells cell) const {
    const Cells own = mover | cell;
    return {{waiter, own, stones + 1},
            waiter_threats & ~cell,
            completions(own) & ~(own | waiter),
            (mover_threats & cell) != 0};
  }

  [[nodiscard]] constexpr Cells winning_drops() const { return playable(taken()) & mover_threats; }

  /// The drops that do not let the opponent win at once.
  [[nodiscard]] constexpr Cells safe_drops() const {
    const Cells open = playable(taken());
    const Cells blocks = open & waiter_threats;
    const Cells candidates = blocks == 0 ? open : blocks;
    return (blocks & (blocks - 1)) == 0 ? candidates & ~(waiter_threats >> 1U) : 0;
  }
};

/// How the game ends at the latest if the waiter only ever answers: the stones on the board when
/// the waiter wins, or 0 for a draw. Nothing, if that plan would let the mover win.
///
/// The waiter answers on top of each move, and so gets the even rows. Columns with an odd number
/// of free cells are paired instead: a first move in one is answered in another. In one that holds
/// a threat of the waiter's on an odd row, the waiter answers on top too, and gets that threat.
[[nodiscard]] constexpr std::optional<int> follow_up(const Position& position) {
  const Cells free = whole_board & ~position.taken();
  const Cells open = playable(position.taken());
  const Cells odd_columns = and_above(open & even_rows);
  // The bottom cell stands for each such threat's column.
  Cells held = and_above(position.waiter_threats & odd_rows & odd_columns) >> 5U & bottom_row;
  if (((std::popcount(held) ^ position.stones) & 1) != 0) {
    if (held == 0) return std::nullopt;  // One column would be left without a partner.
    held &= held - 1;
  }
  const Cells movers = ((odd_rows ^ held * column_cells(0)) & free) | open;
  const Cells waiters = free & ~movers;
  const Cells unreached = and_above(position.waiter_threats & waiters);
  if (fours(position.mover | (movers & ~unreached)) != 0) return std::nullopt;
  if (unreached != 0) {
    // The mover fills all but the cell under each threat, and must then play one of those.
    const Cells threats = unreached & ~(unreached << 1U);
    return cell_count - std::popcount(unreached) - std::popcount(threats) + 2;
  }
  return fours(position.waiter | waiters) != 0 ? cell_count : 0;
}

}  // namespace connect_four
