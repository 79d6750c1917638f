#pragma once

#include <array>

#include "crazy_eights/strong/weights.hpp"

namespace crazy_eights {

/// A kind of opponent. `strong` is not told which it faces, and judges by the moves.
struct Style {
  /// Null for one who moves at random.
  const Policy* policy;
  /// How likely this kind is before any move.
  double prior;
  /// The share of its moves that are taken to be random, so that no move rules a guess out.
  double slips;

  [[nodiscard]] double likelihood(const Situation& situation, Move move) const {
    const double at_random = 1.0 / situation.table.moves().size();
    if (policy == nullptr) return at_random;
    return (1 - slips) * policy->chance_of(situation, move) + slips * at_random;
  }

  [[nodiscard]] Move move(const Situation& situation, riposte::Rng& rng) const {
    return policy != nullptr ? policy->best_move(situation) : situation.table.moves().any(rng);
  }
};

inline constexpr std::array styles{
    Style{.policy = &hasty, .prior = 0.6, .slips = 0.005},
    Style{.policy = &careful, .prior = 0.35, .slips = 0.06},
    Style{.policy = nullptr, .prior = 0.05, .slips = 1},
};

inline constexpr const Style& own_style = styles[1];

}  // namespace crazy_eights
