#pragma once

#include <cstdint>

#include <riposte/core/detail/boxed.hpp>
#include <riposte/core/detail/budget.hpp>
#include <riposte/core/detail/walker.hpp>
#include <riposte/core/random_play.hpp>

namespace riposte::detail::engine {

/// Whether, in a few random games from `root`, the mover's score changes only when a game ends.
/// Most estimates show themselves in a move or two. False if `budget` runs out before any game
/// ends, since playouts are then of no use either.
template <GameConcept G>
[[nodiscard]] bool has_flat_score(Walker<G>& walker, const StateOf<G>& root, Budget& budget) {
  constexpr int games = 4;
  const G& game = walker.game();
  const Player player = game.to_move(root);
  const auto at_root = game.score(root, player);
  Budget::Meter meter(budget);
  Rng rng(0);
  for (int finished = 0; finished < games; ++finished) {
    Boxed<StateOf<G>> state(root);
    while (!game.is_over(*state)) {
      if (game.score(*state, player) != at_root) return false;
      if (meter.spent(walker.expanded())) return finished > 0;
      walker.advance(*state, game.to_move(*state) == chance
                                 ? riposte::random_outcome(game, *state, rng)
                                 : riposte::random_move(game, *state, rng));
    }
  }
  return true;
}

}  // namespace riposte::detail::engine
