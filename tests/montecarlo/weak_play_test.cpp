// Positions in which a plain Monte Carlo tree search plays badly.

#include <array>
#include <chrono>
#include <cstdint>
#include <ranges>
#include <vector>

#include <doctest/doctest.h>

#include <riposte/montecarlo/mcts.hpp>

#include "models/gomoku.hpp"
#include "montecarlo/searches.hpp"
#include "support/awkward_games.hpp"

namespace {

using namespace std::chrono_literals;
using namespace games::sampled;
using riposte::mcts;

/// Its estimate is the model's, none at all, or the opposite of the model's.
struct Gomoku : models::Gomoku {
  int estimate_sign = 1;

  int score(const State& s, Player p) const {
    return models::Gomoku::score(s, p) * (is_over(s) ? 1 : estimate_sign);
  }
};

/// Player 0 wins with its sixth step, but may also wait in three ways. Player 1 can only wait.
struct Stroll {
  struct State {
    int steps = 0;
    Player turn = 0;
  };
  using Move = int;
  static constexpr Move step = 3;

  Player to_move(const State& s) const { return s.turn; }
  auto moves(const State& s) const { return std::views::iota(0, s.turn == 0 ? 4 : 3); }
  State next(const State& s, Move m) const { return {s.steps + (m == step ? 1 : 0), 1 - s.turn}; }
  bool is_over(const State& s) const { return s.steps == 6; }
  int score(const State& s, Player p) const { return is_over(s) ? 1 - 2 * p : 0; }
};

/// Each of two players takes six of 30 numbers, and the higher sum wins. A move has padding and no
/// description, so `==` is all that a search has to know it by.
struct Market {
  struct Move {
    bool is_wanted = true;
    int number = 0;
    bool operator==(const Move&) const = default;
  };
  struct State {
    std::uint32_t taken = 0;
    int lead = 0;
    int turns = 0;
  };

  Player to_move(const State& s) const { return s.turns % 2; }
  std::vector<Move> moves(const State& s) const {
    std::vector<Move> left;
    for (int number = 0; number < 30; ++number) {
      if ((s.taken >> number & 1U) == 0) left.push_back({.number = number});
    }
    return left;
  }
  State next(const State& s, Move m) const {
    return {s.taken | 1U << m.number, s.lead + (to_move(s) == 0 ? m.number : -m.number),
            s.turns + 1};
  }
  bool is_over(const State& s) const { return s.turns == 12; }
  int score(const State& s, Player p) const { return is_over(s) ? (1 - 2 * p) * s.lead : 0; }
};

struct KeyedNim : games::MisereByCopy {
  std::uint64_t key(const State& s) const { return riposte::key_of(std::array{s.stones, s.turn}); }
};

}  // namespace

TEST_CASE("a row of four is blocked, whatever the estimate says") {
  for (const int sign : {1, 0, -1}) {
    const Gomoku game{{}, sign};
    Gomoku::State state;
    for (const int cell : {111, 112, 0, 113, 14, 114, 210, 115}) game.apply(state, cell);
    for (int seed = 0; seed < 3; ++seed) {
      CHECK(mcts(game, state, {.iterations = 1200, .seed = seed, .playout_moves = 10}).move == 116);
    }
  }
}

TEST_CASE("a player who cannot lose gets on with winning") {
  const Stroll game;
  Stroll::State state;
  int plies = 0;
  for (; !game.is_over(state) && plies < 12; ++plies) {
    state = game.next(state, state.turn == 0 ? *mcts(game, state, {.seed = plies}).move : 0);
  }
  CHECK(plies == 11);
}

TEST_CASE("with more moves than iterations, the last ones are tried too") {
  std::vector<Tree::Node> moves(200, Tree::dice({{1, Tree::leaf(-1)}}));
  moves.resize(400, Tree::dice({{1, Tree::leaf(1)}}));
  const auto root = Tree::turn(0, moves);
  for (const auto search : {by_mcts, by_guided_mcts, by_ismcts}) {
    for (int seed = 0; seed < 20; ++seed) {
      CHECK(search(root, {.iterations = 200, .seed = seed}).move >= 200);
    }
  }
}

TEST_CASE("a forced move takes no time, but is still analysed on request") {
  const auto root = Tree::turn(0, {Tree::dice({{0.5, Tree::leaf(0)}, {0.5, Tree::leaf(1)}})});
  for (const auto search : {by_mcts, by_guided_mcts, by_ismcts}) {
    CHECK(playouts(search(root, {.iterations = 1000, .time = 1h})) == 1);
    CHECK(search(root, {}).value == doctest::Approx(0.5).epsilon(0.02));
  }
}

TEST_CASE("what a move is worth later tells what it is worth now, for any type of move") {
  // Five playouts for each move could not tell the highest numbers from the rest.
  static_assert(!riposte::Keyable<Market::Move>);
  int total = 0;
  for (int seed = 0; seed < 20; ++seed) {
    total += mcts(Market{}, {}, {.iterations = 150, .seed = seed}).move->number;
  }
  CHECK(total >= 20 * 26);
}

TEST_CASE("lines that meet share a node, so a game too large as a tree is solved") {
  // As a tree it has a hundred million lines.
  const auto found = mcts(KeyedNim{}, {31, 0});
  CHECK(found.move == 2);
  CHECK(found.proven);
  CHECK(found.distance == 16);
}
