#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "crazy_eights/table.hpp"

namespace crazy_eights {

/// A table, with what an attentive player remembers of the play so far.
class Situation {
 public:
  /// `gone` is the cards known to be in neither a hand nor the deck.
  constexpr Situation(const Table& opening, Cards gone) : table(opening), gone_(gone) {
    may_hold_[0].fill(opening.sizes[0]);
    may_hold_[1].fill(opening.sizes[1]);
  }

  Table table;

  /// The cards that the player to move has not seen.
  [[nodiscard]] constexpr Cards unseen() const { return ~(gone_ | table.hand(table.turn)); }

  /// How many of a player's cards could be of a suit, if they pick up only when they must: those
  /// that came after they last failed to follow it.
  [[nodiscard]] constexpr int may_hold(Player player, int suit) const {
    return std::min<int>(may_hold_[Table::seat(player)][static_cast<std::size_t>(suit)],
                         table.size(player));
  }

  constexpr void play(Move move) {
    // The card was among those that could be of its suit, and so in every larger such group.
    auto& counts = may_hold_[table.turn];
    const auto least = std::max<std::uint8_t>(counts[about(move).card / rank_count], 1);
    for (std::uint8_t& count : counts) count = static_cast<std::uint8_t>(count - (count >= least));
    gone_ |= about(move).card_set;
    table.play(move);
  }

  constexpr void pick_up(Cards drawn) {
    auto& counts = may_hold_[table.turn];
    const auto taken = static_cast<std::uint8_t>(table.pick_up_size());
    for (std::size_t suit = 0; std::uint8_t& count : counts) {
      const bool failed = table.debt == 0 && suit++ == about(table.top).suit;
      count = static_cast<std::uint8_t>((failed ? 0 : count) + taken);
    }
    table.pick_up(drawn);
  }

 private:
  Cards gone_;
  std::array<std::array<std::uint8_t, suit_count>, 2> may_hold_{};
};

}  // namespace crazy_eights
