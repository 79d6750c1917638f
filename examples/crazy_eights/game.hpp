#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include <riposte/core/optional_members.hpp>
#include <riposte/core/random.hpp>

#include "crazy_eights/rule_of_thumb.hpp"
#include "crazy_eights/table.hpp"
#include "crazy_eights/text/names.hpp"

namespace crazy_eights {

/// Room for every card, in a whole number of words.
using Pile = std::array<std::uint8_t, 56>;

/// Some cards in a random order, at the front of a pile.
[[nodiscard]] constexpr Pile shuffled(Cards cards, riposte::Rng& rng) {
  Pile pile{};
  std::size_t size = 0;
  for_each_card(cards, [&](Card card) {
    const std::size_t place = rng.below(size + 1);
    pile[size++] = pile[place];
    pile[place] = static_cast<std::uint8_t>(card);
  });
  return pile;
}

[[nodiscard]] constexpr Cards cards_in(const Pile& pile, int first, int count) {
  Cards cards = 0;
  for (int place = first; place < first + count; ++place) {
    cards |= just(pile[static_cast<std::size_t>(place)]);
  }
  return cards;
}

/// What both players have seen happen.
class History {
 public:
  constexpr History() = default;
  constexpr explicit History(const Table& opening) : opening_(opening) { opening_.hands = {}; }

  /// The table before the first move, without the hands.
  [[nodiscard]] constexpr const Table& opening() const { return opening_; }
  [[nodiscard]] constexpr std::span<const Move> moves() const { return {moves_.data(), size_}; }

  constexpr void push(Move move) { moves_[size_++] = move; }
  constexpr void pop() { --size_; }

  constexpr bool operator==(const History& other) const {
    return opening_ == other.opening_ && std::ranges::equal(moves(), other.moves());
  }

 private:
  Table opening_;
  std::uint32_t size_ = 0;
  // No card is picked up or played twice.
  std::array<Move, std::size_t{2} * card_count> moves_{};
};

struct State {
  Table table;
  /// The next card is `deck[table.deck_size - 1]`.
  Pile deck{};
  History history;

  constexpr bool operator==(const State&) const = default;
};

/// What one player knows: the exercise's partial_state.
struct View {
  /// Without the other hand.
  Table table;
  Player viewer = 0;
  /// The other hand and the deck, together.
  Cards unseen = 0;
  History history;

  constexpr bool operator==(const View&) const = default;
};

/// Two-player Crazy Eights, as the library's searches see it.
struct Game {
  using State = crazy_eights::State;
  using View = crazy_eights::View;
  using Move = crazy_eights::Move;

  static constexpr int win = 1000;
  static constexpr bool stable_moves = true;

  [[nodiscard]] static constexpr State deal(riposte::Rng& rng, Player starter = 0) {
    State state;
    state.deck = shuffled(~Cards{0}, rng);
    state.table.hands = {cards_in(state.deck, dealt_deck, dealt_hand),
                         cards_in(state.deck, dealt_deck + dealt_hand, dealt_hand)};
    state.table.top = play_of(state.deck[card_count - 1]);
    state.table.turn = static_cast<std::uint8_t>(starter);
    state.history = History(state.table);
    return state;
  }

  constexpr Player to_move(const State& state) const { return state.table.turn; }
  constexpr Moves moves(const State& state) const { return state.table.moves(); }
  constexpr bool is_over(const State& state) const { return state.table.is_over(); }

  [[gnu::always_inline]] constexpr Table apply(State& state, Move move) const {
    Table& table = state.table;
    const Table before = table;
    if (move == Move::pick_up) {
      const int count = table.pick_up_size();
      table.pick_up(cards_in(state.deck, table.deck_size - count, count));
    } else {
      table.play(move);
    }
    state.history.push(move);
    return before;
  }

  constexpr void undo(State& state, Move, const Table& before) const {
    state.table = before;
    state.history.pop();
  }

  /// Until the end, the other hand's size minus one's own.
  constexpr int score(const State& state, Player player) const {
    const Table& table = state.table;
    if (table.is_over()) return table.winner() == player ? win : -win;
    return table.size(1 - player) - table.size(player);
  }

  constexpr riposte::Bounds<int> score_bounds(const State&, Player) const { return {-win, win}; }

  constexpr std::uint64_t key(const State& state) const {
    const Table& table = state.table;
    std::uint64_t key = std::bit_cast<std::uint32_t>(
        std::array{table.deck_size, static_cast<std::uint8_t>(table.top), table.debt, table.turn});
    for (const auto word : std::bit_cast<std::array<std::uint64_t, sizeof(Pile) / 8>>(state.deck)) {
      key = std::rotl(key * 0x9e3779b97f4a7c15U, 32) + word;
    }
    return riposte::mix(riposte::mix(key) + table.hands[0]) + table.hands[1];
  }

  constexpr View view(const State& state, Player player) const {
    View view{.table = state.table, .viewer = player, .history = state.history};
    view.unseen = state.table.hand(1 - player) | cards_in(state.deck, 0, state.table.deck_size);
    view.table.hand(1 - player) = 0;
    return view;
  }

  /// Every order of the unseen cards is equally likely.
  constexpr State sample(const View& view, riposte::Rng& rng) const {
    State state{.table = view.table, .deck = shuffled(view.unseen, rng), .history = view.history};
    const Player other = 1 - view.viewer;
    state.table.hand(other) = cards_in(state.deck, view.table.deck_size, view.table.size(other));
    return state;
  }

  constexpr Move random_move(const State& state, riposte::Rng& rng) const {
    return moves(state).any(rng);
  }

  constexpr Move playout_move(const State& state, riposte::Rng&) const {
    return rule_of_thumb(state.table);
  }

  std::string move_text(Move move) const { return move_sign(move); }
};

static_assert(riposte::HiddenGame<Game>);

}  // namespace crazy_eights
