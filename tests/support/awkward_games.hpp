#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <stdexcept>
#include <vector>

#include <riposte/core/types.hpp>

// Small games, each written in a style that a search can get wrong.
namespace games {

/// Take one to three stones; whoever takes the last one loses. It has `apply` and a plain `undo`.
struct MisereInPlace {
  struct State {
    int stones;
    riposte::Player turn;
  };
  using Move = int;

  riposte::Player to_move(const State& s) const { return s.turn; }
  auto moves(const State& s) const { return std::views::iota(1, std::min(s.stones, 3) + 1); }
  void apply(State& s, Move take) const { s = {s.stones - take, 1 - s.turn}; }
  void undo(State& s, Move take) const { s = {s.stones + take, 1 - s.turn}; }
  bool is_over(const State& s) const { return s.stones == 0; }
  int score(const State& s, riposte::Player p) const {
    if (!is_over(s)) return 0;
    return s.turn == p ? 1 : -1;
  }
};

/// The same game, by copying.
struct MisereByCopy : private MisereInPlace {
  using MisereInPlace::is_over, MisereInPlace::moves, MisereInPlace::score, MisereInPlace::to_move;
  using MisereInPlace::Move, MisereInPlace::State;

  State next(const State& s, Move take) const { return {s.stones - take, 1 - s.turn}; }
};

/// Players take cards from a shared hand, and score what they took. A move owns heap memory and
/// has no default constructor, and `moves` is the very hand that `apply` erases from.
struct SharedHand {
  struct Move {
    explicit Move(int points) : pips(1, points) {}
    std::vector<int> pips;
    bool operator==(const Move&) const = default;
  };
  struct State {
    std::vector<Move> hand;
    int lead = 0;
    riposte::Player turn = 0;
    bool operator==(const State&) const = default;
  };

  /// Scoring a state with this lead throws.
  int fatal_lead = -1'000'000;

  /// The cards 1 to `count`.
  static State deal(int count) {
    State state;
    for (int points = 1; points <= count; ++points) state.hand.emplace_back(points);
    return state;
  }

  riposte::Player to_move(const State& s) const { return s.turn; }
  const std::vector<Move>& moves(const State& s) const { return s.hand; }
  std::ptrdiff_t apply(State& s, const Move& card) const {
    const std::ptrdiff_t place = std::ranges::find(s.hand, card) - s.hand.begin();
    s.hand.erase(s.hand.begin() + place);
    s.lead += s.turn == 0 ? card.pips[0] : -card.pips[0];
    s.turn = 1 - s.turn;
    return place;
  }
  void undo(State& s, const Move& card, std::ptrdiff_t place) const {
    s.turn = 1 - s.turn;
    s.lead -= s.turn == 0 ? card.pips[0] : -card.pips[0];
    s.hand.insert(s.hand.begin() + place, card);
  }
  bool is_over(const State& s) const { return s.hand.empty(); }
  int score(const State& s, riposte::Player p) const {
    if (s.lead == fatal_lead) throw std::domain_error("the evaluation failed");
    return p == 0 ? s.lead : -s.lead;
  }
};

/// A line of `length` forced moves, each of which uses `cost` depth.
struct Corridor {
  using State = int;
  using Move = bool;

  int length;
  int cost = 1;

  riposte::Player to_move(State s) const { return s % 2; }
  std::ranges::single_view<Move> moves(State) const { return std::views::single(true); }
  State next(State s, Move) const { return s + 1; }
  bool is_over(State s) const { return s == length; }
  int score(State s, riposte::Player p) const { return is_over(s) && p == 0 ? 1 : 0; }
  int depth_cost(State) const { return cost; }
  std::uint64_t key(State s) const { return static_cast<std::uint64_t>(s); }
};

}  // namespace games
