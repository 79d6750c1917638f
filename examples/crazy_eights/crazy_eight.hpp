#pragma once

#include <riposte/search/alpha_beta.hpp>
#include <riposte/search/determinized.hpp>

#include "crazy_eights/game.hpp"

namespace crazy_eights {

/// The game's score, except that a win is better sooner and a loss later.
struct SoonerIsBetter {
  constexpr int operator()(const State& state, Player player) const {
    const int score = Game{}.score(state, player);
    if (!state.table.is_over()) return score;
    const auto length = static_cast<int>(state.history.moves().size());
    return score > 0 ? score - length : score + length;
  }
};

/// The exercise's player. With the default settings it is `vote`, the yardstick for the others.
/// Both methods need a game that is not over.
class CrazyEight {
 public:
  struct Settings {
    int trials = 100;
    int depth = 6;
    riposte::Seed seed{};
  };

  CrazyEight() = default;
  explicit CrazyEight(const Settings& settings) : settings_(settings) {}

  [[nodiscard]] Move move_perfect_knowledge(const State& state) const {
    return search({}, state, {.depth = settings_.depth}).move.value();
  }

  /// The perfect-knowledge move of the most states, among some that fit what is seen.
  [[nodiscard]] Move move(const View& partial_state) const {
    if (partial_state.table.plays() == 0) return Move::pick_up;
    const riposte::DeterminizedOptions options{
        .trials = settings_.trials, .depth = settings_.depth, .seed = settings_.seed};
    return riposte::determinized(Game{}, partial_state, options, search).move.value();
  }

 private:
  static riposte::SearchResult<Move, int> search(const Game& game, const State& state,
                                                 const riposte::SearchOptions& options) {
    return riposte::alpha_beta(game, state, options, SoonerIsBetter{});
  }

  Settings settings_;
};

}  // namespace crazy_eights
