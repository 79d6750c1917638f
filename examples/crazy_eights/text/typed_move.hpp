#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <boost/algorithm/string/case_conv.hpp>

#include "crazy_eights/text/input.hpp"
#include "crazy_eights/text/names.hpp"

namespace crazy_eights {

/// Reads a move in words or signs: "4h", "four of hearts", "8s d", "draw". It may not be legal.
class TypedMoveReader {
 public:
  explicit TypedMoveReader(std::string_view text)
      : text_(boost::to_lower_copy(std::string(text))), scanner_(text_) {}
  TypedMoveReader(const TypedMoveReader&) = delete;
  TypedMoveReader& operator=(const TypedMoveReader&) = delete;

  [[nodiscard]] Move read() {
    constexpr std::array<std::string_view, 4> pick_ups{"draw", "pick up", "pick-up", "pickup"};
    const Move move = take_one(pick_ups) ? Move::pick_up : play();
    if (!scanner_.rest().empty()) scanner_.expected("the end of the move");
    return move;
  }

 private:
  Move play() {
    scanner_.take("play");
    // It is no move, because "4" might as well be half of "4h".
    for (Card card = 0; card < card_count; ++card) {
      if (scanner_.rest() != std::to_string(card)) continue;
      refuse("a number alone is not a move; card {} is typed '{}'", card, card_sign(card));
    }
    const int rank = read_rank();
    scanner_.take("of");
    const Card card = rank_count * read_suit() + rank;
    if (rank != eight) return play_of(card);
    scanner_.take(",");
    if (scanner_.rest().empty()) {
      refuse("an eight names the suit to follow, as in '{} d'", card_sign(card));
    }
    return play_of(card, read_suit());
  }

  int read_rank() {
    if (const auto rank = take_one(rank_names)) return *rank;
    if (const auto rank = take_one(rank_signs)) return *rank;
    if (scanner_.take("t")) return 9;
    scanner_.expected("a card such as '4h', or 'draw'");
  }

  int read_suit() {
    using Spelling = std::array<std::string_view, suit_count>;
    for (const Spelling& spelling : {suit_names, Spelling{"spade", "heart", "diamond", "club"},
                                     Spelling{"s", "h", "d", "c"}, Spelling{"♠", "♥", "♦", "♣"}}) {
      if (const auto suit = take_one(spelling)) return *suit;
    }
    scanner_.expected("a suit (s, h, d or c)");
  }

  std::optional<int> take_one(std::span<const std::string_view> words) {
    for (std::size_t index = 0; index < words.size(); ++index) {
      if (scanner_.take(words[index])) return static_cast<int>(index);
    }
    return std::nullopt;
  }

  std::string text_;
  Scanner scanner_;
};

}  // namespace crazy_eights
