#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace crazy_eights {

/// `13 * suit + rank`. The suits are spades, hearts, diamonds and clubs; rank 0 is the ace.
using Card = int;

inline constexpr int suit_count = 4;
inline constexpr int rank_count = 13;
inline constexpr int card_count = suit_count * rank_count;

inline constexpr int two = 1;
inline constexpr int eight = 7;
inline constexpr int jack = 10;
inline constexpr Card queen_of_spades = 11;

constexpr int suit_of(Card card) { return card / rank_count; }
constexpr int rank_of(Card card) { return card % rank_count; }

/// One of the 64 plays, or the pick-up. A suit has 16 plays, since its eight may name any suit.
/// They are numbered by card and then by the suit named.
enum class Move : std::uint8_t { pick_up = 64 };

inline constexpr std::size_t move_count = static_cast<std::size_t>(Move::pick_up) + 1;

/// A set of cards, held as the set of their plays: bit n is `Move(n)`, so an eight is four bits.
/// The legal plays are then a hand and a mask, with nothing to expand.
using Cards = std::uint64_t;

inline constexpr int plays_in_suit = 16;

/// The play of `card`. Only an eight heeds `named_suit`.
constexpr Move play_of(Card card, int named_suit) {
  const int rank = rank_of(card);
  const int place = rank + (rank == eight ? named_suit : 0) + (rank > eight ? suit_count - 1 : 0);
  return static_cast<Move>(plays_in_suit * suit_of(card) + place);
}

constexpr Move play_of(Card card) { return play_of(card, suit_of(card)); }

constexpr Cards bit_of(Move play) { return Cards{1} << static_cast<unsigned>(play); }

/// The lowest play of a set; the pick-up if it is empty.
constexpr Move lowest_move(Cards plays) { return static_cast<Move>(std::countr_zero(plays)); }

inline constexpr auto card_sets = [] {
  std::array<Cards, card_count> sets{};
  for (Card card = 0; Cards & set : sets) {
    for (int suit = 0; suit < suit_count; ++suit) set |= bit_of(play_of(card, suit));
    ++card;
  }
  return sets;
}();

constexpr Cards just(Card card) { return card_sets[static_cast<std::size_t>(card)]; }

inline constexpr Cards one_in_each_suit = 0x0001'0001'0001'0001;

constexpr Cards whole_rank(int rank) { return just(rank) * one_in_each_suit; }
constexpr Cards whole_suit(int suit) { return Cards{0xffff} << (plays_in_suit * suit); }

inline constexpr Cards twos = whole_rank(two);
inline constexpr Cards eights = whole_rank(eight);
inline constexpr Cards jacks = whole_rank(jack);

/// What a play is and does.
struct Play {
  Cards card_set;
  /// The cards that may be played on it when nothing is owed.
  Cards followers;
  std::uint8_t card;
  /// The suit to follow.
  std::uint8_t suit;
  /// The cards that it adds to the other player's debt.
  std::uint8_t penalty;
  bool passes_turn;
};

inline constexpr int two_penalty = 2;
inline constexpr int queen_penalty = 5;

inline constexpr auto all_plays = [] {
  std::array<Play, std::size_t{suit_count} * plays_in_suit> plays{};
  for (Card card = 0; card < card_count; ++card) {
    const int rank = rank_of(card);
    for (int named = 0; named < suit_count; ++named) {
      const int suit = rank == eight ? named : suit_of(card);
      Play& play = plays[static_cast<std::size_t>(play_of(card, suit))];
      play.card_set = just(card);
      play.followers = whole_suit(suit) | whole_rank(rank) | eights;
      play.card = static_cast<std::uint8_t>(card);
      play.suit = static_cast<std::uint8_t>(suit);
      if (rank == two) play.penalty = two_penalty;
      if (card == queen_of_spades) play.penalty = queen_penalty;
      play.passes_turn = rank != jack;
    }
  }
  return plays;
}();

/// Not for the pick-up.
constexpr const Play& about(Move play) { return all_plays[static_cast<std::size_t>(play)]; }

/// Calls `visit(card)` for each card of a set, lowest first.
constexpr void for_each_card(Cards cards, auto&& visit) {
  constexpr Cards spare_bits = eights & (eights << 1U);
  for (cards &= ~spare_bits; cards != 0; cards &= cards - 1) {
    visit(Card{about(lowest_move(cards)).card});
  }
}

/// How many cards of the rank of `play` a set holds.
constexpr int count_rank(Cards cards, Move play) {
  const Cards found = (cards >> (static_cast<unsigned>(play) % plays_in_suit)) & one_in_each_suit;
  return static_cast<int>((found * one_in_each_suit) >> (3U * plays_in_suit));
}

/// How many cards of each suit a set holds, leaving out the eights, which belong to none.
class SuitLengths {
 public:
  // A population count that stops at 16 bits, so it counts the four suits at once.
  constexpr explicit SuitLengths(Cards cards) : lanes_(cards & ~eights) {
    lanes_ -= (lanes_ >> 1U) & (0x5555 * one_in_each_suit);
    lanes_ =
        (lanes_ & (0x3333 * one_in_each_suit)) + ((lanes_ >> 2U) & (0x3333 * one_in_each_suit));
    lanes_ = (lanes_ + (lanes_ >> 4U)) & (0x0f0f * one_in_each_suit);
    lanes_ += lanes_ >> 8U;
  }

  constexpr int operator[](int suit) const {
    return static_cast<int>((lanes_ >> (plays_in_suit * suit)) & 0xffU);
  }

 private:
  std::uint64_t lanes_;
};

}  // namespace crazy_eights
