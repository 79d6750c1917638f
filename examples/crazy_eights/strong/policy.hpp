#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

#include <riposte/core/move_list.hpp>
#include <riposte/core/types.hpp>

#include "crazy_eights/strong/features.hpp"

namespace crazy_eights {

/// A way of playing without search: a move's merit is the sum of its features' weights.
class Policy {
 public:
  using Weights = std::array<float, weight_count>;
  /// As weights.hpp stores them.
  using Rounded = std::array<std::int8_t, weight_count>;
  static constexpr float rounding_step = 0.125F;

  Weights weights{};

  constexpr Policy() = default;
  constexpr explicit Policy(const Rounded& rounded) {
    std::ranges::transform(rounded, weights.begin(),
                           [](float steps) { return steps * rounding_step; });
  }

  [[nodiscard]] Move best_move(const Situation& situation) const {
    const Cards plays = situation.table.plays();
    const bool may_wait = (plays & ~worth_keeping) == 0 || situation.table.deck_size <= short_deck;
    if (plays == 0 || (!may_wait && (plays & (plays - 1)) == 0)) return lowest_move(plays);

    const Features features(situation);
    Move best = Move::pick_up;
    float most = std::numeric_limits<float>::lowest();
    for (const Move move : Moves{plays}) {
      if (move == Move::pick_up && !may_wait) break;
      const float found = merit(features, move);
      best = found > most ? move : best;
      most = std::max(most, found);
    }
    return best;
  }

  /// Of a legal move: in proportion to the exponential of its merit.
  [[nodiscard]] double chance_of(const Situation& situation, Move wanted) const {
    float own = 0;
    const float total =
        weigh_moves(situation, [&](Move move, float odds) { own = move == wanted ? odds : own; });
    return own / total;
  }

  using Chances = riposte::MoveList<riposte::Outcome<Move>, most_moves>;

  /// `chance_of` each legal move.
  [[nodiscard]] Chances chances(const Situation& situation) const {
    Chances chances;
    const float total =
        weigh_moves(situation, [&](Move move, float odds) { chances.push_back({move, odds}); });
    for (auto& chance : chances) chance.probability /= total;
    return chances;
  }

 private:
  /// `best_move` picks up by choice only to keep one of these, or to run out a short deck.
  /// That leaves most turns of a playout with no choice to weigh.
  static constexpr Cards worth_keeping = eights | twos | jacks;
  static constexpr int short_deck = 4;

  /// Calls `visit(move, odds)` for each legal move, and returns the sum of the odds.
  float weigh_moves(const Situation& situation, const auto& visit) const {
    constexpr float largest_exponent = 80;
    const Features features(situation);
    float total = 0;
    for (const Move move : situation.table.moves()) {
      const float odds =
          std::exp(std::clamp(merit(features, move), -largest_exponent, largest_exponent));
      visit(move, odds);
      total += odds;
    }
    return total;
  }

  [[nodiscard, gnu::always_inline]] float merit(const Features& features, Move move) const {
    float sum = 0;
    for_each_place(features.of(move), [&](std::size_t place) { sum += weights[place]; });
    return sum;
  }
};

/// The best move of `policy`, or any legal move if it is null.
[[nodiscard]] inline Move move_by(const Policy* policy, const Situation& situation,
                                  riposte::Rng& rng) {
  return policy != nullptr ? policy->best_move(situation) : situation.table.moves().any(rng);
}

}  // namespace crazy_eights
