#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>

#include <riposte/core/random.hpp>
#include <riposte/core/types.hpp>

#include "crazy_eights/cards.hpp"

namespace crazy_eights {

using riposte::Player;

inline constexpr int dealt_hand = 8;
inline constexpr int dealt_deck = card_count - 2 * dealt_hand - 1;
inline constexpr int most_debt = suit_count * two_penalty;
inline constexpr std::size_t most_moves = 31;

/// Some plays in ascending order, and then the pick-up, which is always legal.
class Moves {
 public:
  class Iterator {
   public:
    using value_type = Move;
    using difference_type = std::ptrdiff_t;

    constexpr Iterator() = default;
    constexpr explicit Iterator(Cards plays) : left_(plays), done_(false) {}

    constexpr Move operator*() const { return lowest_move(left_); }
    constexpr Iterator& operator++() {
      done_ = left_ == 0;
      left_ &= left_ - 1;
      return *this;
    }
    constexpr Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    constexpr bool operator==(const Iterator&) const = default;
    constexpr bool operator==(std::default_sentinel_t) const { return done_; }

   private:
    Cards left_ = 0;
    bool done_ = true;
  };

  constexpr explicit Moves(Cards plays) : plays_(plays) {}

  [[nodiscard]] constexpr Iterator begin() const { return Iterator{plays_}; }
  [[nodiscard]] constexpr std::default_sentinel_t end() const { return {}; }
  [[nodiscard]] constexpr int size() const { return std::popcount(plays_) + 1; }

  [[nodiscard]] constexpr Move any(riposte::Rng& rng) const {
    return *std::ranges::next(begin(), rng.below(size()));
  }

 private:
  Cards plays_;
};

/// The rules, on everything but the order of the deck. A hand that is not known is left empty;
/// its size is still kept.
struct Table {
  std::array<Cards, 2> hands{};
  std::array<std::uint8_t, 2> sizes{dealt_hand, dealt_hand};
  std::uint8_t deck_size = dealt_deck;
  /// The face-up card, with the suit to follow.
  Move top{};
  /// The cards that the player to move owes.
  std::uint8_t debt = 0;
  std::uint8_t turn = 0;

  constexpr bool operator==(const Table&) const = default;

  [[nodiscard]] constexpr Player other() const { return turn ^ 1; }
  [[nodiscard]] constexpr Cards& hand(Player player) { return hands[seat(player)]; }
  [[nodiscard]] constexpr Cards hand(Player player) const { return hands[seat(player)]; }
  [[nodiscard]] constexpr int size(Player player) const { return sizes[seat(player)]; }

  /// The cards that may be played now, whoever holds them.
  [[nodiscard]] constexpr Cards playable() const {
    const Cards answers = debt == queen_penalty ? 0 : twos;
    return debt == 0 ? about(top).followers : answers;
  }

  [[nodiscard]] constexpr Cards plays() const { return hands[turn] & playable(); }
  [[nodiscard]] constexpr Moves moves() const { return Moves{plays()}; }

  /// How many cards a pick-up would take.
  [[nodiscard]] constexpr int pick_up_size() const {
    return std::min<int>(std::max<int>(debt, 1), deck_size);
  }

  [[nodiscard]] constexpr bool is_over() const { return sizes[0] * sizes[1] * deck_size == 0; }

  /// Of a finished game. An empty hand is the smaller one, so one rule covers both endings.
  [[nodiscard]] constexpr Player winner() const {
    if (sizes[0] != sizes[1]) return sizes[0] < sizes[1] ? 0 : 1;
    return lowest_move(hands[0]) < lowest_move(hands[1]) ? 0 : 1;
  }

  constexpr void play(Move move) {
    const Play& played = about(move);
    hands[turn] &= ~played.card_set;
    --sizes[turn];
    top = move;
    debt += played.penalty;
    turn ^= static_cast<std::uint8_t>(played.passes_turn);
  }

  /// `drawn` is the `pick_up_size()` cards taken, or empty if they are not known.
  constexpr void pick_up(Cards drawn) {
    const auto count = static_cast<std::uint8_t>(pick_up_size());
    hands[turn] |= drawn;
    sizes[turn] += count;
    deck_size -= count;
    debt = 0;
    turn ^= 1U;
  }

  /// A move as an onlooker sees it: the cards picked up stay unknown.
  constexpr void witness(Move move) {
    if (move == Move::pick_up) {
      pick_up(0);
    } else {
      play(move);
    }
  }

  [[nodiscard]] static constexpr std::size_t seat(Player player) {
    return static_cast<std::size_t>(player);
  }
};

}  // namespace crazy_eights
