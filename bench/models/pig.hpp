#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <ranges>

#include <riposte/core/types.hpp>

namespace models {

/// The dice game: roll to add to the turn's total, which a 1 wipes out, or stop to bank it.
/// The first to bank 100 wins, and the score is the lead in banked points.
struct Pig {
  struct State {
    std::array<int, 2> banked{};
    int total = 0;
    riposte::Player turn = 0;
    bool rolling = false;
  };
  /// A decision, or the face that the die shows.
  using Move = int;
  static constexpr Move roll = -1;
  static constexpr Move stop = 0;
  static constexpr int goal = 100;

  static int banked(const State& s, riposte::Player p) {
    return s.banked[static_cast<std::size_t>(p)];
  }

  riposte::Player to_move(const State& s) const { return s.rolling ? riposte::chance : s.turn; }

  auto moves(const State& s) const {
    return std::views::iota(banked(s, s.turn) + s.total >= goal ? stop : roll, stop + 1);
  }

  const std::array<riposte::Outcome<Move>, 6>& outcomes(const State&) const {
    constexpr double p = 1.0 / 6;
    static constexpr std::array<riposte::Outcome<Move>, 6> faces{
        {{1, p}, {2, p}, {3, p}, {4, p}, {5, p}, {6, p}}};
    return faces;
  }

  State next(const State& s, Move move) const {
    if (move == roll) return {s.banked, s.total, s.turn, true};
    if (move > 1) return {s.banked, s.total + move, s.turn};
    const int kept = move == stop ? s.total : 0;
    return {{s.banked[0] + (s.turn == 0 ? kept : 0), s.banked[1] + (s.turn == 1 ? kept : 0)},
            0,
            1 - s.turn};
  }

  bool is_over(const State& s) const { return s.banked[0] >= goal || s.banked[1] >= goal; }
  int score(const State& s, riposte::Player p) const {
    return p == 0 ? s.banked[0] - s.banked[1] : s.banked[1] - s.banked[0];
  }

  std::uint64_t key(const State& s) const {
    return static_cast<std::uint64_t>(s.banked[0] | s.banked[1] << 8 | s.total << 16 |
                                      s.turn << 24 | (s.rolling ? 1 << 25 : 0));
  }
};

}  // namespace models
