#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>

#include <riposte/core/bit_moves.hpp>
#include <riposte/core/types.hpp>

namespace games {

/// Cells are 0-8, row by row. Scores are only -1, 0 and 1.
struct TicTacToe {
  struct State {
    std::array<unsigned, 2> marks{};
    riposte::Player turn = 0;
    bool operator==(const State&) const = default;
  };
  using Move = int;
  static constexpr unsigned board = 0777;

  /// The position in which `turn` holds the cells `own` and is to move.
  static State position(riposte::Player turn, std::initializer_list<int> own,
                        std::initializer_list<int> other) {
    State state{.turn = turn};
    for (const int cell : own) state.marks[turn == 0 ? 0 : 1] |= 1U << cell;
    for (const int cell : other) state.marks[turn == 0 ? 1 : 0] |= 1U << cell;
    return state;
  }

  static bool last_mover_won(const State& s) {
    constexpr std::array lines{07U, 070U, 0700U, 0111U, 0222U, 0444U, 0421U, 0124U};
    const unsigned marks = s.marks[s.turn == 0 ? 1 : 0];
    return std::ranges::any_of(lines, [&](unsigned line) { return (marks & line) == line; });
  }

  riposte::Player to_move(const State& s) const { return s.turn; }
  riposte::BitMoves<Move> moves(const State& s) const {
    return riposte::BitMoves<Move>{board & ~(s.marks[0] | s.marks[1])};
  }
  State next(State s, Move cell) const {
    s.marks[s.turn == 0 ? 0 : 1] |= 1U << cell;
    s.turn = 1 - s.turn;
    return s;
  }
  bool is_over(const State& s) const {
    return last_mover_won(s) || (s.marks[0] | s.marks[1]) == board;
  }
  int score(const State& s, riposte::Player p) const {
    if (!last_mover_won(s)) return 0;
    return p == s.turn ? -1 : 1;
  }
  std::uint64_t key(const State& s) const {
    return s.marks[0] | s.marks[1] << 9U | static_cast<unsigned>(s.turn) << 18U;
  }
};

}  // namespace games
