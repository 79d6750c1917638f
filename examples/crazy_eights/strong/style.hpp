#pragma once

#include <array>

#include "crazy_eights/strong/weights.hpp"

namespace crazy_eights {

/// A kind of opponent. `strong` is not told which it faces, and judges by the moves.
struct Style {
  /// Null for one who moves at random.
  const Policy* policy;
  /// How to play against this kind.
  const Policy* reply;
  /// How likely this kind is before any move.
  double prior;
  /// The share of its moves that are taken to be random, so that no move rules a guess out.
  double slips;

  [[nodiscard]] double likelihood(const Situation& situation, Move move) const {
    const double at_random = 1.0 / situation.table.moves().size();
    if (policy == nullptr) return at_random;
    return (1 - slips) * policy->chance_of(situation, move) + slips * at_random;
  }
};

/// In the order of `Manner`.
inline constexpr std::array styles{
    Style{.policy = &hasty, .reply = &careful, .prior = 0.6, .slips = 0.005},
    Style{.policy = &careful, .reply = &careful, .prior = 0.35, .slips = 0.06},
    Style{.policy = nullptr, .reply = &against_random, .prior = 0.05, .slips = 1},
};

}  // namespace crazy_eights
