#pragma once

#include <bit>
#include <cstdint>

#include "connect_four/rules.hpp"

namespace models {

/// Connect Four as a user might first write it: the rules, a simple estimate and a key.
struct KeyedConnectFour : connect_four::Rules {
  static constexpr int win = 10'000;

  /// A stone in the middle three columns counts 1, a threat that can be played 10, and one that is
  /// a row higher 5.
  int score(const State& s, riposte::Player p) const {
    using namespace connect_four;
    if (is_over(s)) return win * Rules::score(s, p);
    const Cells open = playable(s.taken());
    const auto worth = [open](Cells stones) {
      const Cells threats = completions(stones);
      return std::popcount(stones & (column_cells(2) | column_cells(3) | column_cells(4))) +
             10 * std::popcount(threats & open) + 5 * std::popcount(threats & open << 1U);
    };
    const int lead = worth(s.mover) - worth(s.waiter);
    return p == to_move(s) ? lead : -lead;
  }

  std::uint64_t key(const State& s) const { return s.taken() + connect_four::bottom_row + s.mover; }
};

}  // namespace models
