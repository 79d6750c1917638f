#include <atomic>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <functional>
#include <thread>
#include <vector>

#include <doctest/doctest.h>

#include <riposte/montecarlo/mcts.hpp>
#include <riposte/search/alpha_beta.hpp>
#include <riposte/search/max_n.hpp>

#include "montecarlo/searches.hpp"
#include "support/awkward_games.hpp"
#include "support/tic_tac_toe.hpp"

namespace {

using namespace std::chrono_literals;
using namespace games::sampled;
using doctest::Approx;
using doctest::Contains;
using games::TicTacToe;
using riposte::max_n;
using riposte::mcts;

/// Leaves score from -100 to 100, and turns come in any order.
Tree::Node random_tree(riposte::Rng& rng, int depth) {
  if (depth == 0 || (depth < 4 && rng.below(5) == 0)) return Tree::leaf(rng.below(201) - 100);
  std::vector<Tree::Node> children(1 + rng.below(3U));
  for (Tree::Node& child : children) child = random_tree(rng, depth - 1);
  return Tree::turn(rng.below(4), std::move(children));
}

/// Three players each take one of the numbers 1 to 4, and score what they took.
struct Draft {
  using State = std::vector<int>;
  using Move = int;

  int players() const { return 3; }
  Player to_move(const State& s) const { return static_cast<Player>(s.size()); }
  auto moves(const State& s) const {
    return std::views::iota(1, 5) |
           std::views::filter([&s](int n) { return std::ranges::count(s, n) == 0; });
  }
  State next(State s, Move number) const {
    s.push_back(number);
    return s;
  }
  bool is_over(const State& s) const { return s.size() == 3; }
  int score(const State& s, Player p) const {
    return p < std::ssize(s) ? s[static_cast<std::size_t>(p)] : 0;
  }
};

struct BoundedTicTacToe : TicTacToe {
  riposte::Bounds<int> score_bounds(const State&, Player) const { return {-1, 1}; }
};

/// Calls a die that is too large to list (move 1), or takes a sure 300 (move 0).
struct BigDie {
  struct State {
    int moves = 0;
    int last = 0;
  };
  using Move = int;

  Player to_move(const State& s) const { return s.moves == 0 ? 0 : riposte::chance; }
  std::array<int, 2> moves(const State&) const { return {0, 1}; }
  Move random_outcome(const State&, riposte::Rng& rng) const { return rng.below(1'000'000); }
  State next(const State& s, Move move) const { return {s.moves + 1, move}; }
  bool is_over(const State& s) const { return s.moves == 2 || (s.moves == 1 && s.last == 0); }
  int score(const State& s, Player p) const {
    return (s.moves == 2 ? s.last / 1000 : 300) * (p == 0 ? 1 : -1);
  }
};

/// Player 0 may also put a stone back, so play can go round for ever.
struct TakeBack : games::MisereByCopy {
  std::vector<Move> moves(const State& s) const {
    std::vector<Move> takes(s.turn == 0 && s.stones < 9 ? 1 : 0, -1);
    for (const Move take : MisereByCopy::moves(s)) takes.push_back(take);
    return takes;
  }
  riposte::Bounds<int> score_bounds(const State&, Player) const { return {-1, 1}; }
};

using Predictor = std::function<riposte::Prediction(const TicTacToe::State&)>;

/// Knows nothing, but favours the cell `hunch`.
Predictor predictor(int hunch) {
  return [hunch](const TicTacToe::State& state) {
    riposte::Prediction prediction{.values = {0, 0}};
    for (const int cell : TicTacToe{}.moves(state)) {
      prediction.priors.push_back(cell == hunch ? 20 : 1);
    }
    return prediction;
  };
}

}  // namespace

TEST_CASE("on random trees mcts and max_n find the minimax value") {
  riposte::Rng rng(3);
  for (int trial = 0; trial < 100; ++trial) {
    const Tree::Node root = random_tree(rng, 5);
    const riposte::SearchOptions textbook{.player = trial % 4, .all_moves = true};
    const auto exact = riposte::alpha_beta(Tree{}, &root, textbook);
    const auto all = max_n(Tree{}, &root, textbook);
    CHECK(all.value == exact.value);
    CHECK(all.move == exact.move);
    const auto found = by_mcts(root, {.seed = trial, .player = trial % 4, .exploration = 2});
    CHECK(std::abs(found.value - exact.value) <= (found.proven ? 0 : 10));
    CHECK(exact.root_moves.at(static_cast<std::size_t>(*found.move)).value == exact.value);
  }
}

TEST_CASE("three players each play for themselves") {
  CHECK(mcts(Draft{}, {}).line == std::vector{4, 3, 2});
  CHECK(mcts(Draft{}, {}, {.player = 2}).value == 2);
  const auto found = max_n(Draft{}, {}, {.player = 1, .all_moves = true});
  CHECK(found.move == 4);
  CHECK(found.value == 3);
  CHECK(found.root_moves.front().value == 4);
  CHECK(found.stats.expanded == 4 + 4 * 3 + 4 * 3 * 2);
  CHECK(max_n(Draft{}, {}, {.depth = 0}).move == 1);
}

TEST_CASE("a win in hand does not hide a larger one") {
  const auto deep =
      Tree::turn(0, {Tree::leaf(-5), Tree::turn(0, {Tree::leaf(-5), Tree::leaf(10)})});
  const auto root = Tree::turn(
      0, {Tree::leaf(2),
          Tree::dice({{0.5, Tree::turn(0, {Tree::leaf(1), deep})}, {0.5, Tree::leaf(0)}})});
  CHECK(by_mcts(root).move == 1);
}

TEST_CASE_TEMPLATE("wins and losses are proven", G, games::MisereInPlace, games::MisereByCopy) {
  for (int stones = 1; stones <= 14; ++stones) {
    const auto found = mcts(G{}, {stones, 0}, {.iterations = 3000});
    CHECK(found.value == (stones % 4 == 1 ? -1 : 1));
    CHECK(found.distance.has_value());
    if (stones % 4 != 1) CHECK((stones - *found.move) % 4 == 1);
    CHECK(max_n(G{}, {stones, 0}, {.depth = stones}).value == found.value);
  }
}

TEST_CASE("a win in one is not lost among playouts that were as lucky") {
  std::vector<Tree::Node> moves(200, Tree::dice({{0.75, Tree::leaf(1)}, {0.25, Tree::leaf(-1)}}));
  moves.push_back(Tree::leaf(1));
  const auto root = Tree::turn(0, moves);
  for (const int threads : {1, 2}) {
    CHECK(by_mcts(root, {.iterations = 1, .threads = threads}).move == 200);
    CHECK(by_mcts(root, {.iterations = 100, .threads = threads}).distance == 1);
    CHECK(by_guided_mcts(root, {.iterations = 100, .threads = threads}).move == 200);
    CHECK(by_flat(root, {.iterations = 1000, .threads = threads}).move == 200);
  }
}

TEST_CASE("a lost game is lost as slowly as it can be") {
  const auto lost = mcts(TicTacToe{}, TicTacToe::position(1, {1}, {0, 3}));
  CHECK(lost.move == 6);
  CHECK(lost.distance == 4);
  CHECK(lost.line.size() == 4);
  CHECK(lost.proven);
}

TEST_CASE("a won game with cycles ends within the announced distance") {
  for (int seed = 0; seed < 20; ++seed) {
    riposte::Mcts tree{TakeBack{}, {8, 0}};
    int left = tree.search({.seed = seed}).distance.value();
    for (; left > 0 && !TakeBack{}.is_over(tree.root()); --left) {
      tree.advance(*tree.search({.seed = seed}).move);
    }
    CHECK(TakeBack{}.score(tree.root(), 0) == 1);
  }
}

TEST_CASE("one tree serves three seats as fresh ones would") {
  riposte::Mcts tree{Draft{}, {}};
  for (const int number : {4, 3, 2}) {
    const auto found = tree.search();
    CHECK(found.move == number);
    CHECK(found.value == mcts(Draft{}, tree.root()).value);
    tree.advance(number);
  }
}

TEST_CASE("a die too large to list is drawn from") {
  const auto found = mcts(BigDie{}, {});
  CHECK(found.move == 1);
  CHECK(found.value == Approx(500).epsilon(0.03));
}

TEST_CASE("score bounds end the search at the first win") {
  const auto found =
      mcts(BoundedTicTacToe{}, TicTacToe::position(0, {0, 1}, {3, 4}), {.time = 1h, .threads = 2});
  CHECK(found.move == 2);
  CHECK(found.proven);
  CHECK(playouts(found) <= 2);
}

TEST_CASE("a uniform opponent who could win at once is still averaged") {
  const auto found = mcts(BoundedTicTacToe{}, TicTacToe::position(0, {0, 1, 5, 6}, {3, 4, 8}),
                          {.player = 1, .opponents = riposte::Opponents::uniform});
  CHECK(found.value == -0.5);
}

TEST_CASE("a predictor's priors steer the search, and it is asked once about each node") {
  CHECK(mcts(TicTacToe{}, {}, {.iterations = 0}, predictor(7)).move == 7);
  CHECK(mcts(TicTacToe{}, {}, {.iterations = 30}, predictor(5)).move == 5);
  CHECK(mcts(TicTacToe{}, TicTacToe::position(1, {4}, {0, 1}), {.iterations = 500}, predictor(8))
            .move == 2);
  for (const int threads : {1, 3}) {
    std::atomic<int> calls = 0;
    std::atomic<int> first_moves = 0;
    const Predictor counted = [&](const TicTacToe::State& state) {
      ++calls;
      if (state.turn == 1 && state.marks[1] == 0) ++first_moves;
      std::this_thread::yield();
      return riposte::Prediction{.values = {0, 0}};
    };
    CHECK(playouts(mcts(TicTacToe{}, {}, {.iterations = 200, .threads = threads}, counted)) == 200);
    CHECK(calls == 201);
    CHECK(first_moves == 9);
  }
}

TEST_CASE("a bad prediction is named, and leaves a kept tree fit for use") {
  riposte::Prediction answer;
  riposte::Mcts tree{TicTacToe{}, TicTacToe::position(1, {4}, {0, 1}),
                     Predictor([&](const TicTacToe::State&) { return answer; })};
  const auto predicted = [&](const riposte::Prediction& prediction) {
    answer = prediction;
    return tree.search({.iterations = 500});
  };
  CHECK_THROWS_WITH(predicted({.values = {0}}), Contains("each player"));
  CHECK_THROWS_WITH(predicted({.values = {0, std::nan("")}}), Contains("NaN"));
  CHECK_THROWS_WITH(predicted({.values = {0, 0}, .priors = {-1}}), Contains("negative"));
  // Six priors fit the root, and no state after it.
  CHECK_THROWS_WITH(predicted({.values = {0, 0}, .priors = {1, 1, 1, 1, 1, 1}}),
                    Contains("each move"));
  CHECK(predicted({.values = {0, 0}}).move == 2);
}

TEST_CASE("an evaluator stands in for the score") {
  const auto misere = [](const TicTacToe::State& state, Player p) {
    return -TicTacToe{}.score(state, p);
  };
  const auto state = TicTacToe::position(1, {0, 1, 5}, {3, 4, 6, 8});
  CHECK(mcts(TicTacToe{}, state).move == 2);
  CHECK(mcts(TicTacToe{}, state, {}, misere).move == 7);
  CHECK(max_n(TicTacToe{}, state, {}, misere).move == 7);
}

TEST_CASE("threads that share a tree cope with chance") {
  std::vector<std::pair<double, Tree::Node>> faces;
  faces.reserve(64);
  for (int face = 0; face < 64; ++face) {
    faces.emplace_back(1.0 / 64, Tree::turn(1, {Tree::leaf(face - 30), Tree::leaf(70)}));
  }
  const auto root = Tree::turn(0, {Tree::leaf(-10), Tree::dice(faces)});
  const auto found = by_guided_mcts(root, {.iterations = 3000, .threads = 3});
  CHECK(found.move == 1);
  CHECK(std::abs(found.value - 1.5) < 5);
}

TEST_CASE("a tree is kept after a move, and reset at a state that it does not know") {
  const TicTacToe game;
  riposte::Mcts tree{game, {}};
  const auto first = tree.search({.iterations = 2000});
  tree.advance(4);
  CHECK(tree.visits() == first.root_moves[4].visits);
  const auto kept = tree.visits();
  const auto second = tree.search({.iterations = 500});
  CHECK(tree.visits() == kept + 500);
  CHECK(*second.move % 2 == 0);

  tree.set_root(game.next(game.next(tree.root(), second.line.at(0)), second.line.at(1)));
  CHECK(tree.visits() > 0);
  CHECK(tree.search().value == 0);

  tree.set_root(TicTacToe::position(0, {0, 1}, {7, 8}));
  CHECK(tree.visits() == 0);
  CHECK(tree.search().move == 2);
  CHECK_THROWS_WITH(tree.advance(0), Contains("not legal"));
}

TEST_CASE("proofs keep their distance as the root advances") {
  riposte::Mcts tree{games::MisereInPlace{}, {10, 0}};
  for (int distance = 6; distance > 0; --distance) {
    const auto found = tree.search();
    CHECK(found.distance == distance);
    tree.advance(*found.move);
  }
  CHECK(tree.search().value == 1);
  CHECK_FALSE(tree.search().move);
}

TEST_CASE("at the cap the tree stops growing and the playouts go on") {
  for (const double megabytes : {0.0, 0.02}) {
    riposte::Mcts tree{TicTacToe{}, {}};
    const auto found = tree.search({.iterations = 10'000, .memory_mb = megabytes});
    CHECK(playouts(found) == 10'000);
    CHECK(found.move == 4);
    CHECK(static_cast<double>(tree.bytes()) <= std::max(megabytes * 0x1p20, 1000.0));
  }
}
