// Players who choose by what they know, and moves that are made at the same time.

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <tuple>
#include <vector>

#include <doctest/doctest.h>

#include <riposte/montecarlo/ismcts.hpp>

#include "montecarlo/games.hpp"

namespace {

using namespace games::sampled;
using doctest::Approx;
using riposte::ismcts;

/// Kuhn poker. Each player has staked 1 and holds one of three cards.
struct Kuhn {
  enum Move : std::uint8_t { pass, bet };
  struct State {
    std::array<int, 2> cards{};
    std::vector<Move> history{};
  };
  struct View {
    Player player = 0;
    int card = 0;
    std::vector<Move> history{};
  };
  static constexpr int queen = 1;

  Player to_move(const State& s) const { return static_cast<Player>(s.history.size() % 2); }
  std::array<Move, 2> moves(const State&) const { return {pass, bet}; }
  State next(State s, Move move) const {
    s.history.push_back(move);
    return s;
  }
  bool is_over(const State& s) const {
    return s.history.size() == 3 || (s.history.size() == 2 && s.history != std::vector{pass, bet});
  }
  int score(const State& s, Player p) const {
    if (!is_over(s)) return 0;
    const Move last = s.history.back();
    if (last != s.history[s.history.size() - 2]) return p == to_move(s) ? 1 : -1;
    return (last == bet ? 2 : 1) * ((s.cards[0] > s.cards[1]) == (p == 0) ? 1 : -1);
  }
  View view(const State& s, Player p) const { return {p, s.cards[p == 0 ? 0 : 1], s.history}; }
  State sample(const View& view, Rng& rng) const {
    const int other = (view.card + 1 + rng.below(2)) % 3;
    return {view.player == 0 ? std::array{view.card, other} : std::array{other, view.card},
            view.history};
  }
  std::uint64_t view_key(const View& view) const {
    return riposte::key_of(std::tie(view.player, view.card, view.history));
  }
  /// Nothing is secret, so the cards must not be taken for a simultaneous move.
  Move observed(const State&, Move move, Player) const { return move; }
};

/// Rock, paper, scissors in which a win by rock pays 2. The equilibrium is 1/4, 1/2, 1/4.
struct RichRock {
  struct State {
    std::array<int, 2> shown{-1, -1};
  };
  /// Whether the other player has chosen.
  using View = bool;
  using Move = int;

  Player to_move(const State& s) const { return s.shown[0] < 0 ? 0 : 1; }
  auto moves(const State&) const { return std::views::iota(0, 3); }
  State next(State s, Move move) const {
    s.shown[to_move(s) == 0 ? 0 : 1] = move;
    return s;
  }
  bool is_over(const State& s) const { return s.shown[1] >= 0; }
  int score(const State& s, Player p) const {
    if (!is_over(s)) return 0;
    const int stake = s.shown[0] + s.shown[1] == 2 ? 2 : 1;
    return ((s.shown[0] - s.shown[1] + 4) % 3 - 1) * (p == 0 ? stake : -stake);
  }
  State sample(View has_chosen, Rng& rng) const { return {{has_chosen ? rng.below(3) : -1, -1}}; }
  int observed(const State& s, Move move, Player p) const { return p == to_move(s) ? move : -1; }
};

}  // namespace

TEST_CASE("opponents choose by their own cards") {
  // The king calls a bet and the jack folds.
  for (int seed = 0; seed < 4; ++seed) {
    const auto found =
        ismcts(Kuhn{}, {.card = Kuhn::queen}, {.seed = seed, .threads = 1 + seed / 3});
    CHECK(found.move == Kuhn::pass);
    CHECK(std::abs(found.root_moves[Kuhn::bet].value + 0.5) < 0.2);
  }
}

TEST_CASE("a dealt card is not the opponent's to choose") {
  const Kuhn::View facing_a_bet{.player = 1, .card = Kuhn::queen, .history = {Kuhn::bet}};
  CHECK(std::abs(ismcts(Kuhn{}, facing_a_bet, {.iterations = 2000}).value) < 0.2);
}

TEST_CASE("either seat of a simultaneous move mixes soundly") {
  for (const bool is_second : {false, true}) {
    for (int seed = 0; seed < 4; ++seed) {
      const auto found = ismcts(RichRock{}, is_second, {.seed = seed});
      CHECK(std::abs(found.policy[0] - 0.25) < 0.06);
      CHECK(std::abs(found.policy[1] - 0.5) < 0.06);
      CHECK(std::abs(found.policy[2] - 0.25) < 0.06);
    }
  }
  const auto against_dice = ismcts(RichRock{}, true, {.opponents = riposte::Opponents::uniform});
  CHECK(against_dice.move == 0);
  CHECK(against_dice.value == Approx(1.0 / 3).epsilon(0.05));
}
