#pragma once

#include <riposte/core/detail/boxed.hpp>
#include <riposte/core/key.hpp>
#include <riposte/core/reflection.hpp>
#include <riposte/core/rules.hpp>
#include <riposte/montecarlo/detail/playout.hpp>

// Whether two states are the same, in a game that may give no way to compare them.
namespace riposte::detail::mc {

/// Whether a random game from each state has the same turns, moves and scores. It uses them up.
template <GameConcept G>
[[nodiscard]] bool play_alike(const G& game, StateOf<G>& one, StateOf<G>& other,
                              [[maybe_unused]] Rng& rng) {
  if constexpr (Comparable<StateOf<G>>) {
    return riposte::equal(one, other);
  } else {
    for (int ply = 0; ply < 200; ++ply) {
      for (Player player = 0; player < player_count(game); ++player) {
        if (game.score(one, player) != game.score(other, player)) return false;
      }
      if (game.is_over(one) || game.is_over(other)) return game.is_over(one) == game.is_over(other);
      const Player mover = game.to_move(one);
      if (mover != game.to_move(other)) return false;
      Rng twin = rng;
      const MoveOf<G> move = drawn_move(game, one, mover, rng);
      if (move != drawn_move(game, other, mover, twin)) return false;
      riposte::play(game, one, move);
      riposte::play(game, other, move);
    }
    return true;
  }
}

template <GameConcept G>
[[nodiscard]] bool are_alike(const G& game, const StateOf<G>& one, const StateOf<G>& other) {
  if constexpr (Comparable<StateOf<G>>) {
    return riposte::equal(one, other);
  } else if constexpr (Keyable<StateOf<G>>) {
    return riposte::key_of(one) == riposte::key_of(other);
  } else {
    Rng rng;
    for (int games = 0; games < 8; ++games) {
      if (!play_alike(game, *Boxed<StateOf<G>>(one), *Boxed<StateOf<G>>(other), rng)) return false;
    }
    return true;
  }
}

}  // namespace riposte::detail::mc
