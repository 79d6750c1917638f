#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "crazy_eights/cards.hpp"

namespace crazy_eights {

inline constexpr std::array<std::string_view, suit_count> suit_names{"spades", "hearts", "diamonds",
                                                                     "clubs"};
inline constexpr std::array<std::string_view, rank_count> rank_names{
    "ace",   "two",  "three", "four", "five",  "six", "seven",
    "eight", "nine", "ten",   "jack", "queen", "king"};
inline constexpr std::array<std::string_view, rank_count> rank_signs{
    "a", "2", "3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k"};

inline std::string suit_name(int suit) {
  return std::string(suit_names[static_cast<std::size_t>(suit)]);
}

inline std::string rank_name(int rank) {
  return std::string(rank_names[static_cast<std::size_t>(rank)]);
}

/// "four of hearts"
inline std::string card_name(Card card) {
  return rank_name(rank_of(card)) + " of " + suit_name(suit_of(card));
}

/// "4h"
inline std::string card_sign(Card card) {
  return std::string(rank_signs[static_cast<std::size_t>(rank_of(card))]) +
         suit_name(suit_of(card)).front();
}

/// As a person would type it: "4h", "8s d" or "draw".
inline std::string move_sign(Move move) {
  if (move == Move::pick_up) return "draw";
  const Play& play = about(move);
  const std::string card = card_sign(play.card);
  return rank_of(play.card) == eight ? card + ' ' + suit_name(play.suit).front() : card;
}

/// "1 card", "2 cards"
inline std::string counted_cards(int count) {
  return std::to_string(count) + (count == 1 ? " card" : " cards");
}

}  // namespace crazy_eights
