#include "crazy_eights/strong/strong.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>

#include <riposte/engine/engine.hpp>
#include <riposte/montecarlo/flat.hpp>

#include "crazy_eights/strong/imagined_game.hpp"

namespace crazy_eights {
namespace {

struct Settings {
  /// Work, in `Belief`'s unit.
  int guessing;
  /// Moves made in playouts.
  int playing;
  /// What a move gains, as a share of a win, for each unit of its policy's log-probability.
  double trust;
};

constexpr Settings for_a_move{.guessing = 100'000, .playing = 70'000, .trust = 0.002};
constexpr Settings for_a_hint{.guessing = 600'000, .playing = 1'000'000, .trust = 0};
constexpr int states_with_perfect_knowledge = 2'000'000;

/// Scores a playout, and leans toward the first moves that the policy likes. A few hundred playouts
/// cannot tell 98% from 99%, and such differences add up over a game.
class Leaning {
 public:
  Leaning(const ImaginedGame& game, const Situation& now, double trust) : game_(game) {
    for (const Style& style : styles) {
      const double weight = trust * game.share_of(style);
      for (const auto& [move, chance] : style.reply->chances(now)) {
        bonus_[static_cast<std::size_t>(move)] += weight * std::log(std::max(chance, least_chance));
      }
    }
  }

  double operator()(const ImaginedGame::State& state, Player player) const {
    const double score = game_.score(state, player);
    return state.first_move ? score + bonus_[static_cast<std::size_t>(*state.first_move)] : score;
  }

 private:
  static constexpr double least_chance = 1e-9;

  const ImaginedGame& game_;
  std::array<double, move_count> bonus_{};
};

riposte::Analysis<Move, double> analyse(const View& view, Manner opponent, riposte::Seed seed,
                                        Settings settings) {
  std::span<const Style> candidates = styles;
  if (opponent != Manner::unknown)
    candidates = candidates.subspan(static_cast<std::size_t>(opponent), 1);
  riposte::Rng rng(seed);
  Belief belief(view, candidates, rng);
  const ImaginedGame game(view.viewer, belief.guesses(settings.guessing, rng));
  return riposte::flat_monte_carlo(game, belief.now(), {.seed = rng(), .nodes = settings.playing},
                                   Leaning(game, belief.now(), settings.trust));
}

}  // namespace

Move strong_move(const View& view, riposte::Seed seed) {
  if (view.table.plays() == 0) return Move::pick_up;
  return analyse(view, Manner::unknown, seed, for_a_move).move.value();
}

Move strong_move_perfect_knowledge(const State& state) {
  riposte::Engine engine{Game{}};
  return engine.search(state, {.nodes = states_with_perfect_knowledge}).move.value();
}

std::vector<WinningChance> winning_chances(const View& view, Manner opponent, riposte::Seed seed) {
  const auto analysis = analyse(view, opponent, seed, for_a_hint);
  std::vector<WinningChance> chances;
  chances.reserve(analysis.root_moves.size());
  for (const auto& root : analysis.root_moves) chances.push_back({root.move, root.value});
  std::ranges::sort(chances, {},
                    [](WinningChance one) { return std::pair{-one.chance, one.move}; });
  return chances;
}

}  // namespace crazy_eights
