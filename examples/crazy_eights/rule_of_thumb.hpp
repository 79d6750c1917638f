#pragma once

#include "crazy_eights/table.hpp"

namespace crazy_eights {

/// Chains jacks, leads the queen of spades and twos, plays from the longest suit and keeps eights
/// for last. It reads only the mover's hand.
[[nodiscard]] constexpr Move rule_of_thumb(const Table& table) {
  const Cards plays = table.plays();
  if ((plays & (plays - 1)) == 0) return lowest_move(plays);

  Cards wanted = plays;
  const auto prefer = [&](Cards better) {
    wanted = (plays & better) != 0 ? plays & better : wanted;
  };
  prefer(~eights);
  prefer(twos);
  prefer(just(queen_of_spades));
  const Cards hand = table.hand(table.turn);
  for (Cards left = plays & jacks; left != 0; left &= left - 1) {
    const Play& chained = about(lowest_move(left));
    if ((hand & ~chained.card_set & chained.followers & ~eights) != 0) prefer(chained.card_set);
  }

  const SuitLengths lengths(hand);
  Move best = lowest_move(wanted);
  for (wanted &= wanted - 1; wanted != 0; wanted &= wanted - 1) {
    const Move play = lowest_move(wanted);
    best = lengths[about(play).suit] > lengths[about(best).suit] ? play : best;
  }
  return best;
}

}  // namespace crazy_eights
