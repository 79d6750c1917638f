#pragma once

#include <cstdint>
#include <vector>

#include "crazy_eights/game.hpp"

// The player `strong`. Its work is counted, not timed, so a seed fixes its answer.
namespace crazy_eights {

/// Flat Monte Carlo on a learned policy, over hands that explain the other player's moves.
[[nodiscard]] Move strong_move(const View& view, riposte::Seed seed);

/// The engine's move, as deep as a fixed number of states allows.
[[nodiscard]] Move strong_move_perfect_knowledge(const State& state);

/// Which of the styles that `strong` can imagine an opponent is known to be nearest.
enum class Manner : std::uint8_t { hasty, careful, random, unknown };

struct WinningChance {
  Move move;
  double chance;
};

/// The share of `strong_move`'s kind of playout that each legal move wins, best first.
[[nodiscard]] std::vector<WinningChance> winning_chances(const View& view, Manner opponent,
                                                         riposte::Seed seed);

}  // namespace crazy_eights
