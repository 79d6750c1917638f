#pragma once

#include "crazy_eights/game.hpp"
#include "crazy_eights/strong/situation.hpp"

namespace crazy_eights {

/// A game being played out on a shuffled deck. The players draw from opposite ends of it, which
/// changes no odds, but gives each the same cards whatever the other does. Two playouts of one
/// deal then differ by their moves more than by luck.
struct Playout {
  Situation situation;
  Pile deck;
  /// Player 0 draws from here upward, and player 1 from the other end of what is left.
  int bottom = 0;

  /// Either player may start.
  [[nodiscard]] static constexpr Playout deal(riposte::Rng& rng) {
    const State state = Game::deal(rng, rng.below(2));
    return {.situation = {state.table, about(state.table.top).card_set}, .deck = state.deck};
  }

  [[gnu::always_inline]] constexpr void play(Move move) {
    if (move != Move::pick_up) {
      situation.play(move);
      return;
    }
    const Table& table = situation.table;
    const int count = table.pick_up_size();
    const int first = table.turn == 0 ? bottom : bottom + table.deck_size - count;
    bottom += table.turn == 0 ? count : 0;
    situation.pick_up(cards_in(deck, first, count));
  }
};

}  // namespace crazy_eights
