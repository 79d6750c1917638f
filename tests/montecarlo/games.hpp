#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <ranges>
#include <stdexcept>
#include <utility>
#include <vector>

#include <riposte/core/bit_moves.hpp>
#include <riposte/core/random.hpp>
#include <riposte/core/types.hpp>

// Small games for the Monte Carlo searches, each with a trap of its own.
namespace games::sampled {

using riposte::Player;
using riposte::Rng;

/// Those of each root move.
std::vector<std::int64_t> visits(const auto& result) {
  std::vector<std::int64_t> counts;
  counts.reserve(result.root_moves.size());
  for (const auto& root : result.root_moves) {
    counts.push_back(static_cast<std::int64_t>(root.visits));
  }
  return counts;
}

std::int64_t playouts(const auto& result) {
  const std::vector<std::int64_t> counts = visits(result);
  return std::accumulate(counts.begin(), counts.end(), std::int64_t{0});
}

/// A game with nothing to hide, for the searches that take a view.
template <class G>
struct Open : G {
  using View = typename G::State;
  View sample(const View& view, Rng&) const { return view; }
};

/// Each player holds numbers, and plays one of them into its total. The hand that `moves` returns
/// is the one that `apply` erases from, and nothing here has a default constructor.
struct Hands {
  struct Move {
    explicit Move(int number) : digits{number} {}
    std::vector<int> digits;
    bool operator==(const Move&) const = default;
  };
  struct State {
    explicit State(int cards) {
      for (int card = 0; card < cards; ++card) hand.emplace_back(card);
    }
    std::vector<Move> hand;
    std::vector<int> played;
  };
  using View = State;

  /// Scoring a state throws if this card was played first.
  int fatal_card = -1;

  Player to_move(const State& s) const { return static_cast<Player>(s.played.size() % 2); }
  const std::vector<Move>& moves(const State& s) const { return s.hand; }
  std::ptrdiff_t apply(State& s, const Move& move) const {
    const auto place = std::ranges::find(s.hand, move);
    if (place == s.hand.end()) throw std::logic_error("a card was played that is not held");
    const std::ptrdiff_t index = place - s.hand.begin();
    s.hand.erase(place);
    s.played.push_back(move.digits.front());
    return index;
  }
  void undo(State& s, const Move& move, std::ptrdiff_t index) const {
    s.hand.insert(s.hand.begin() + index, move);
    s.played.pop_back();
  }
  bool is_over(const State& s) const { return s.played.size() == 2; }
  int score(const State& s, Player p) const {
    if (s.played.empty()) return 0;
    if (s.played.front() == fatal_card) throw std::domain_error("the evaluation failed");
    return s.played.front() * (p == 0 ? 1 : -1);
  }
  State sample(const View& view, Rng&) const { return view; }
};

/// One player walks a line for ever, and is scored by how far right it is.
struct Walk {
  using State = int;
  using Move = bool;

  int players() const { return 1; }
  Player to_move(State) const { return 0; }
  std::array<bool, 2> moves(State) const { return {false, true}; }
  State next(State s, Move right) const { return right ? s + 1 : s - 1; }
  bool is_over(State) const { return false; }
  int score(State s, Player) const { return s; }
};

/// Player 0 takes a sure `fee` (move 0), or bets (move 1) and must then call a hidden coin for
/// 1 or -1. A search that sees the coin in each sample believes that the bet always wins.
struct CoinBet {
  struct State {
    int coin;
    std::array<int, 2> made{};
    std::size_t count = 0;
  };
  struct View {
    std::array<int, 2> made{};
    std::size_t count = 0;
  };
  using Move = int;
  static constexpr double fee = 0.5;

  Player to_move(const State&) const { return 0; }
  std::array<int, 2> moves(const State&) const { return {0, 1}; }
  State next(State s, Move move) const {
    s.made.at(s.count++) = move;
    return s;
  }
  bool is_over(const State& s) const { return s.count == 2 || (s.count == 1 && s.made[0] == 0); }
  double score(const State& s, Player p) const {
    if (!is_over(s)) return 0;
    const double call = s.made[1] == s.coin ? 1 : -1;
    return (s.count == 1 ? fee : call) * (p == 0 ? 1 : -1);
  }
  View view(const State& s, Player) const { return {s.made, s.count}; }
  State sample(const View& view, Rng& rng) const { return {rng.below(2), view.made, view.count}; }
};

/// The same, where play has shown the odds of heads (1) and tails (0).
struct LoadedCoinBet : CoinBet {
  double heads = 1;
  double tails = 1;
  double sample_weight(const View&, const State& s) const { return s.coin == 1 ? heads : tails; }
};

/// Player 0 shows rock, paper or scissors, or gives up (move 3) for half a loss.
struct OpenRoshambo {
  struct State {
    std::array<int, 2> shown{-1, -1};
  };
  using View = State;
  using Move = int;
  static constexpr Move give_up = 3;

  Player to_move(const State& s) const { return s.shown[0] < 0 ? 0 : 1; }
  auto moves(const State& s) const { return std::views::iota(0, to_move(s) == 0 ? 4 : 3); }
  State next(State s, Move move) const {
    s.shown[to_move(s) == 0 ? 0 : 1] = move;
    return s;
  }
  bool is_over(const State& s) const { return s.shown[0] == give_up || s.shown[1] >= 0; }
  double score(const State& s, Player p) const {
    if (!is_over(s)) return 0;
    const double first = s.shown[0] == give_up ? -0.5 : (s.shown[0] - s.shown[1] + 4) % 3 - 1;
    return p == 0 ? first : -first;
  }
  State sample(const View& view, Rng&) const { return view; }
};

struct SecretRoshambo : OpenRoshambo {
  std::pair<bool, int> observed(const State& s, Move move, Player p) const {
    return {move == give_up, p == to_move(s) ? move : -1};
  }
};

/// Two players are dealt three of eight cards each and play them in turn. A card that is not held
/// is an error, and whoever has played more pips after two rounds is ahead.
struct Pips {
  struct State {
    std::array<unsigned, 2> hands{};
    int lead = 0;
    int played = 0;
  };
  struct View {
    unsigned hand;
    int played = 0;
  };
  using Move = int;

  Player to_move(const State& s) const { return s.played % 2; }
  riposte::BitMoves<Move> moves(const State& s) const {
    return riposte::BitMoves<Move>{s.hands[s.played % 2 == 0 ? 0 : 1]};
  }
  State next(State s, Move card) const {
    unsigned& hand = s.hands[s.played % 2 == 0 ? 0 : 1];
    if ((hand >> card & 1U) == 0) throw std::logic_error("a card was played that is not held");
    hand ^= 1U << card;
    s.lead += s.played++ % 2 == 0 ? card : -card;
    return s;
  }
  bool is_over(const State& s) const { return s.played == 4; }
  int score(const State& s, Player p) const { return p == 0 ? s.lead : -s.lead; }
  View view(const State& s, Player) const { return {s.hands[0], s.played}; }
  State sample(const View& view, Rng& rng) const {
    State state{.hands = {view.hand, 0}, .played = view.played};
    while (std::popcount(state.hands[1]) < 3) state.hands[1] |= 1U << rng.below(8) & ~view.hand;
    return state;
  }
};

}  // namespace games::sampled
