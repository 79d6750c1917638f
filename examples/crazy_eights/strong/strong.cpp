#include "crazy_eights/strong/strong.hpp"

#include <algorithm>
#include <utility>

#include <riposte/engine/engine.hpp>
#include <riposte/montecarlo/flat.hpp>

#include "crazy_eights/strong/imagined_game.hpp"

namespace crazy_eights {
namespace {

struct Work {
  /// In `Belief`'s unit.
  int guessing;
  /// Moves made in playouts.
  int playing;
};

constexpr Work for_a_move{.guessing = 120'000, .playing = 60'000};
constexpr Work for_a_hint{.guessing = 3'000'000, .playing = 2'000'000};
constexpr int states_with_perfect_knowledge = 2'000'000;

riposte::Analysis<Move, double> analyse(const View& view, riposte::Seed seed, Work work) {
  riposte::Rng rng(seed);
  Belief belief(view, rng);
  const ImaginedGame game(view.viewer, belief.guesses(work.guessing, rng));
  return riposte::flat_monte_carlo(game, belief.now(), {.seed = rng(), .nodes = work.playing});
}

}  // namespace

Move strong_move(const View& view, riposte::Seed seed) {
  if (view.table.plays() == 0) return Move::pick_up;
  return analyse(view, seed, for_a_move).move.value();
}

Move strong_move_perfect_knowledge(const State& state) {
  riposte::Engine engine{Game{}};
  return engine.search(state, {.nodes = states_with_perfect_knowledge}).move.value();
}

std::vector<WinningChance> winning_chances(const View& view, riposte::Seed seed) {
  const auto analysis = analyse(view, seed, for_a_hint);
  std::vector<WinningChance> chances;
  chances.reserve(analysis.root_moves.size());
  for (const auto& root : analysis.root_moves) chances.push_back({root.move, root.value});
  std::ranges::sort(chances, {},
                    [](WinningChance one) { return std::pair{-one.chance, one.move}; });
  return chances;
}

}  // namespace crazy_eights
