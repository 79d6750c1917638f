#pragma once

#include <algorithm>
#include <stdexcept>
#include <string_view>
#include <variant>

#include "crazy_eights/text/formats.hpp"
#include "crazy_eights/text/input.hpp"

namespace crazy_eights::test {

inline int count(Cards cards) {
  int found = 0;
  for_each_card(cards, [&](Card) { ++found; });
  return found;
}

inline bool is_legal(const Table& table, Move move) {
  return std::ranges::count(table.moves(), move) == 1;
}

/// Whether the sizes agree with the cards, and no card is in two places.
inline bool is_sound(const State& state) {
  const Table& table = state.table;
  const Cards all = table.hand(0) | table.hand(1) | cards_in(state.deck, 0, table.deck_size) |
                    about(table.top).card_set;
  return count(table.hand(0)) == table.size(0) && count(table.hand(1)) == table.size(1) &&
         count(all) == table.size(0) + table.size(1) + table.deck_size + 1;
}

inline void require(bool holds, const char* broken) {
  if (!holds) throw std::logic_error(broken);
}

inline void require_playable(const Position& position) {
  riposte::Rng rng;
  const auto* view = std::get_if<View>(&position);
  State state = view != nullptr ? Game{}.sample(*view, rng) : std::get<State>(position);
  require(!state.table.is_over(), "a finished game was accepted");
  require(view == nullptr || read_position(write_partial_state(*view)) == position,
          "a partial_state changed when it was written and read again");
  while (!state.table.is_over()) {
    require(is_sound(state), "an impossible position was accepted");
    const Move move = Game{}.random_move(state, rng);
    require(read_move(write_move(state.table, move), state.table) == move, "a move was misread");
    Game{}.apply(state, move);
  }
}

/// What must hold for any bytes at all: each reader either gives something that can be played, or
/// throws `InputError` with a printable message. Returns how many of the two accepted the text.
inline int read_any_text(std::string_view text) {
  const auto accepts = [](const auto& read) {
    try {
      read();
      return 1;
    } catch (const InputError& error) {
      const auto printable = [](char byte) { return byte >= ' ' && byte <= '~'; };
      require(std::ranges::all_of(std::string_view(error.what()), printable),
              "a raw byte is echoed");
      return 0;
    }
  };
  const auto as_position = [&] {
    if (const auto position = read_position(text)) require_playable(*position);
  };
  const auto as_move = [&] {
    const Table table{.hands = {whole_suit(1) | just(eight), whole_suit(3)}, .top = play_of(29)};
    require(is_legal(table, read_move(text, table)), "an illegal move was accepted");
  };
  return accepts(as_position) + accepts(as_move);
}

}  // namespace crazy_eights::test
