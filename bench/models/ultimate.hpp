#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <tuple>

#include <riposte/game.hpp>

namespace models {

/// Ultimate Tic-Tac-Toe, with no estimate. A mark's cell names the small board on which the other
/// player must answer; if that one is won or full, any other will do. Three small boards in a row
/// win. `Ultimate` and `UltimateInPlace` add the two ways to make a move.
struct UltimateRules {
  /// Nine cells of a small board, or the nine boards: bit 3 * row + column.
  using Grid = std::uint16_t;
  static constexpr Grid whole_grid = 0777;

  struct State {
    /// By player, then by board.
    std::array<std::array<Grid, 9>, 2> marks{};
    std::array<Grid, 2> won{};
    /// The boards that are neither won nor full, and those of them that the mover may use.
    Grid open = whole_grid;
    Grid allowed = whole_grid;
    std::uint16_t turn = 0;

    bool operator==(const State&) const = default;
  };
  /// 9 * board + cell.
  using Move = std::uint8_t;

  riposte::Player to_move(const State& s) const { return s.turn; }

  riposte::MoveList<Move, 81> moves(const State& s) const {
    riposte::MoveList<Move, 81> list;
    for (const std::size_t board : Each{s.allowed}) {
      for (const std::size_t cell : Each{empty_cells(s, board)})
        list.push_back(static_cast<Move>(9 * board + cell));
    }
    return list;
  }

  bool is_over(const State& s) const { return s.open == 0 || has_line[s.won[s.turn ^ 1U]]; }

  int score(const State& s, riposte::Player p) const {
    if (!has_line[s.won[s.turn ^ 1U]]) return 0;
    return p == s.turn ? -1 : 1;
  }

  std::uint64_t key(const State& s) const {
    return riposte::key_of(std::tuple(s.marks, s.allowed));
  }

 protected:
  static void mark(State& s, Move move) {
    const std::size_t board = move / 9U;
    Grid& own = s.marks[s.turn][board];
    own |= bit(move % 9U);
    if (has_line[own]) s.won[s.turn] |= bit(board);
    if (has_line[own] || empty_cells(s, board) == 0) s.open ^= bit(board);
    const Grid named = s.open & bit(move % 9U);
    s.allowed = named != 0 ? named : s.open;
    s.turn ^= 1U;
  }

  static Grid bit(std::size_t index) { return static_cast<Grid>(1U << index); }

 private:
  using Each = riposte::BitMoves<std::size_t, Grid>;

  static constexpr std::array<bool, whole_grid + 1> has_line = [] {
    std::array<bool, whole_grid + 1> table{};
    for (const unsigned line : {0007U, 0070U, 0700U, 0111U, 0222U, 0444U, 0421U, 0124U}) {
      for (unsigned grid = 0; grid <= whole_grid; ++grid) table[grid] |= (grid & line) == line;
    }
    return table;
  }();

  static Grid empty_cells(const State& s, std::size_t board) {
    return whole_grid ^ s.marks[0][board] ^ s.marks[1][board];
  }
};

struct Ultimate : UltimateRules {
  State next(State s, Move move) const {
    mark(s, move);
    return s;
  }
};

struct UltimateInPlace : UltimateRules {
  /// Returns the boards that were allowed, which nothing else tells.
  Grid apply(State& s, Move move) const {
    const Grid allowed = s.allowed;
    mark(s, move);
    return allowed;
  }

  void undo(State& s, Move move, Grid allowed) const {
    const std::size_t board = move / 9U;
    s.turn ^= 1U;
    s.marks[s.turn][board] ^= bit(move % 9U);
    s.won[s.turn] &= static_cast<Grid>(~bit(board));
    s.open |= bit(board);
    s.allowed = allowed;
  }
};

}  // namespace models
