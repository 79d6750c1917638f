#include <atomic>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <limits>
#include <set>
#include <thread>
#include <vector>

#include <doctest/doctest.h>

#include <riposte/montecarlo/mcts.hpp>
#include <riposte/search/alpha_beta.hpp>
#include <riposte/search/max_n.hpp>

#include "connect_four/rules.hpp"
#include "montecarlo/games.hpp"
#include "support/drawn_tree.hpp"
#include "support/tic_tac_toe.hpp"

namespace {

using namespace std::chrono_literals;
using connect_four::Rules;
using doctest::Approx;
using doctest::Contains;
using games::TicTacToe;
using games::sampled::playouts;
using riposte::max_n;
using riposte::mcts;
using riposte::Player;
using Tree = games::DrawnTree<double>;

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

/// Knows nothing, but favours the cell `hunch`.
auto predictor(int hunch) {
  return [hunch](const TicTacToe::State& state) {
    riposte::Prediction prediction{.values = {0, 0}};
    for (const int cell : TicTacToe{}.moves(state)) {
      prediction.priors.push_back(cell == hunch ? 20 : 1);
    }
    return prediction;
  };
}

}  // namespace

TEST_CASE("it searches for either seat") {
  for (const Player seat : {0, 1}) {
    const auto state = TicTacToe::position(seat, {4}, {0, 1});
    CHECK(mcts(TicTacToe{}, state, {.iterations = 500}).move == 2);
    CHECK(mcts(TicTacToe{}, state, {.iterations = 2000, .threads = 3}).move == 2);
    CHECK(mcts(TicTacToe{}, state, {.iterations = 500}, predictor(8)).move == 2);
    CHECK(max_n(TicTacToe{}, state).move == 2);
  }
}

TEST_CASE("a player may move twice, and a partner is no enemy") {
  for (const Player second : {0, 2}) {
    const auto root = Tree::turn(0, {Tree::turn(second, {Tree::leaf(1), Tree::leaf(1)}),
                                     Tree::turn(second, {Tree::leaf(-10), Tree::leaf(10)})});
    const auto found = mcts(Tree{}, &root);
    CHECK(found.line == std::vector{1, 1});
    CHECK(found.value == 10);
    CHECK(found.proven);
    CHECK(max_n(Tree{}, &root).value == 10);
  }
}

TEST_CASE("on random trees mcts and max_n find the minimax value") {
  riposte::Rng rng(3);
  for (int trial = 0; trial < 100; ++trial) {
    const Tree::Node root = random_tree(rng, 5);
    const riposte::SearchOptions textbook{.player = trial % 4, .all_moves = true};
    const auto exact = riposte::alpha_beta(Tree{}, &root, textbook);
    const auto all = max_n(Tree{}, &root, textbook);
    CHECK(all.value == exact.value);
    CHECK(all.move == exact.move);
    const auto found = mcts(Tree{}, &root, {.seed = trial, .player = trial % 4, .exploration = 2});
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
  CHECK(mcts(Tree{}, &root).move == 1);
}

TEST_CASE("wins and losses are proven, with their distance") {
  for (int stones = 1; stones <= 14; ++stones) {
    const auto found = mcts(games::sampled::Misere{}, {stones, 0}, {.iterations = 3000});
    CHECK(found.value == (stones % 4 == 1 ? -1 : 1));
    CHECK(found.distance.has_value());
    if (stones % 4 != 1) CHECK((stones - *found.move) % 4 == 1);
  }
  const auto lost = mcts(TicTacToe{}, TicTacToe::position(1, {1}, {0, 3}));
  CHECK(lost.move == 6);
  CHECK(lost.distance == 4);
  CHECK(lost.line.size() == 4);
  CHECK(lost.proven);
}

TEST_CASE("score bounds end the search at the first win") {
  const auto found =
      mcts(BoundedTicTacToe{}, TicTacToe::position(0, {0, 1}, {3, 4}), {.time = 1h, .threads = 2});
  CHECK(found.move == 2);
  CHECK(found.proven);
  CHECK(playouts(found) <= 2);
}

TEST_CASE("chance is weighed by its probabilities") {
  const auto bet = Tree::dice({{0.25, Tree::leaf(10)}, {0.75, Tree::leaf(0)}});
  const auto root = Tree::turn(0, {bet, Tree::leaf(3)});
  CHECK(mcts(Tree{}, &root).move == 1);
  CHECK_FALSE(mcts(Tree{}, &root).proven);
  CHECK(max_n(Tree{}, &root).move == 1);
  CHECK(max_n(Tree{}, &bet, {.player = 1}).value == -2.5);
  const auto rolled = mcts(Tree{}, &bet, {.player = 1});
  CHECK_FALSE(rolled.move);
  CHECK(rolled.value == Approx(-2.5).epsilon(0.05));
  CHECK_THROWS_WITH((void)mcts(Tree{}, &bet), Contains(".player"));

  const auto found = mcts(BigDie{}, {});
  CHECK(found.move == 1);
  CHECK(found.value == Approx(500).epsilon(0.03));
}

TEST_CASE("uniform opponents are averaged") {
  const auto gamble = Tree::turn(1, {Tree::leaf(10), Tree::leaf(-2)});
  const auto root = Tree::turn(0, {Tree::leaf(1), gamble});
  CHECK(mcts(Tree{}, &root).move == 0);
  const auto found = mcts(Tree{}, &root, {.opponents = riposte::Opponents::uniform});
  CHECK(found.move == 1);
  CHECK(found.value == Approx(4).epsilon(0.05));
  CHECK(mcts(Tree{}, &gamble, {.player = 0, .opponents = riposte::Opponents::uniform}).value == 4);
}

TEST_CASE("a uniform opponent who could win at once is still averaged") {
  const auto found = mcts(BoundedTicTacToe{}, TicTacToe::position(0, {0, 1, 5, 6}, {3, 4, 8}),
                          {.player = 1, .opponents = riposte::Opponents::uniform});
  CHECK(found.value == -0.5);
}

TEST_CASE("a few unlucky playouts do not rule a move out") {
  const auto root =
      Tree::turn(0, {Tree::leaf(1), Tree::dice({{0.25, Tree::leaf(10)}, {0.75, Tree::leaf(0)}})});
  for (int seed = 0; seed < 20; ++seed) {
    CHECK(mcts(Tree{}, &root, {.iterations = 2000, .seed = seed}).move == 1);
  }
}

TEST_CASE("the scale of the scores changes nothing") {
  const auto search = [](double scale, double offset) {
    return mcts(TicTacToe{}, {}, {.iterations = 1000}, [=](const auto& state, Player player) {
      return TicTacToe{}.score(state, player) * scale + offset;
    });
  };
  const auto plain = search(1, 0);
  for (const double scale : {0x1p-600, 0x1p1023}) {
    CHECK(search(scale, 0).stats == plain.stats);
    CHECK(search(scale, 0).value == plain.value * scale);
  }
  CHECK(search(1, 1e6).move == 4);
}

TEST_CASE_TEMPLATE("a win may be a type's highest value", Score, std::int64_t, float) {
  using Limits = std::numeric_limits<Score>;
  const Score win = Limits::has_infinity ? Limits::infinity() : Limits::max();
  const Score loss = Limits::has_infinity ? -Limits::infinity() : Limits::min();
  const auto extreme = [=](const TicTacToe::State& state, Player player) {
    return std::array{loss, Score{}, win}.at(
        static_cast<std::size_t>(TicTacToe{}.score(state, player)) + 1);
  };
  CHECK(mcts(TicTacToe{}, TicTacToe::position(1, {4}, {0, 1}), {}, extreme).move == 2);
  CHECK(max_n(TicTacToe{}, TicTacToe::position(1, {4}, {0, 1}), {}, extreme).move == 2);
  const auto won = mcts(TicTacToe{}, TicTacToe::position(0, {0, 4}, {1, 8}), {}, extreme);
  CHECK(won.value == static_cast<double>(win));
  CHECK(won.proven);
}

TEST_CASE("heavy moves that point into the state are each tried") {
  const games::sampled::Hands::State hand(200);
  const auto found = mcts(games::sampled::Hands{}, hand, {.iterations = 600});
  CHECK(found.move->digits == std::vector{199});
  CHECK(found.root_moves.size() == 200);
  CHECK(max_n(games::sampled::Hands{}, hand, {.depth = 1}).stats.expanded == 200);
}

TEST_CASE("endless playouts stop at the cap and are scored") {
  CHECK(mcts(games::sampled::Walk{}, 0, {.iterations = 500, .playout_moves = 4}).move == true);
  CHECK(mcts(games::sampled::Walk{}, 0, {.iterations = 2}).stats.expanded == 2 * 1001);
  CHECK(mcts(games::sampled::Walk{}, 0, {.iterations = 2, .playout_moves = 0}).value == 1);
}

TEST_CASE("each limit ends the search, and even none of it leaves a legal move") {
  for (const int little : {0, 1}) {
    CHECK(mcts(Rules{}, {}, {.iterations = little}).move.has_value());
    CHECK(mcts(Rules{}, {}, {.time = little * 1ms}).move.has_value());
    CHECK(playouts(mcts(Rules{}, {}, {.nodes = little})) == little);
  }
  CHECK(playouts(mcts(Rules{}, {})) == riposte::default_iterations);
  CHECK(playouts(mcts(Rules{}, {}, {.iterations = 1001, .threads = 3})) == 1001);
  CHECK(mcts(Rules{}, {}, {.nodes = 5000}).stats.expanded - 5000 < 42);

  static int ticks = 0;
  const auto clock = [] { return riposte::Seconds{++ticks}; };
  CHECK(playouts(mcts(Rules{}, {}, {.time = 15'000s, .clock = clock})) == 14'999);

  std::stop_source source;
  std::atomic<int> scored = 0;
  const auto stopper = [&](const Rules::State& state, Player player) {
    if (++scored == 1000) source.request_stop();
    return Rules{}.score(state, player);
  };
  CHECK(playouts(mcts(Rules{}, {}, {.stop = source.get_token(), .threads = 2}, stopper)) >= 499);
}

TEST_CASE("a seed gives the same visits") {
  const auto visits = [](int seed, int threads) {
    return games::sampled::visits(
        mcts(Rules{}, {}, {.iterations = 1000, .seed = seed, .threads = threads}));
  };
  CHECK(visits(1, 1) == visits(1, 1));
  CHECK(visits(1, 2) == visits(1, 2));
  CHECK(visits(1, 1) != visits(2, 1));
}

TEST_CASE("the first best move wins a tie, or a seeded one on request") {
  const auto sure = Tree::dice({{1, Tree::leaf(1)}});
  for (const auto& root : {Tree::turn(0, {Tree::leaf(0), Tree::leaf(1), Tree::leaf(1)}),
                           Tree::turn(0, {Tree::leaf(0), sure, sure})}) {
    std::set<int> chosen;
    std::set<int> by_max_n;
    for (int seed = 0; seed < 12; ++seed) {
      CHECK(mcts(Tree{}, &root, {.iterations = 50 + seed}).move == 1);
      chosen.insert(
          *mcts(Tree{}, &root, {.iterations = 50, .seed = seed, .ties = riposte::Ties::random})
               .move);
      by_max_n.insert(*max_n(Tree{}, &root, {.ties = riposte::Ties::random, .seed = seed}).move);
    }
    CHECK(chosen == std::set{1, 2});
    CHECK(by_max_n == chosen);
  }
}

TEST_CASE("a predictor's priors steer the search, and it is asked once about each node") {
  CHECK(mcts(TicTacToe{}, {}, {.iterations = 0}, predictor(7)).move == 7);
  CHECK(mcts(TicTacToe{}, {}, {.iterations = 30}, predictor(5)).move == 5);
  for (const int threads : {1, 3}) {
    std::atomic<int> calls = 0;
    std::atomic<int> first_moves = 0;
    const auto counted = [&](const Rules::State& state) {
      ++calls;
      if (state.stones == 1) ++first_moves;
      std::this_thread::yield();
      return riposte::Prediction{.values = {0, 0}};
    };
    CHECK(playouts(mcts(Rules{}, {}, {.iterations = 300, .threads = threads}, counted)) == 300);
    CHECK(calls == 301);
    CHECK(first_moves == 7);
  }
}

TEST_CASE("threads that share a tree cope with chance") {
  std::vector<std::pair<double, Tree::Node>> faces;
  faces.reserve(64);
  for (int face = 0; face < 64; ++face) {
    faces.emplace_back(1.0 / 64, Tree::turn(1, {Tree::leaf(face), Tree::leaf(100)}));
  }
  const auto root = Tree::turn(0, {Tree::leaf(20), Tree::dice(faces)});
  const auto guess = [](Tree::State) {
    std::this_thread::yield();
    return riposte::Prediction{.values = {30, -30, 30, -30}};
  };
  const auto found = mcts(Tree{}, &root, {.iterations = 3000, .threads = 3}, guess);
  CHECK(found.move == 1);
  CHECK(found.value == Approx(31.5).epsilon(0.15));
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
  riposte::Mcts tree{games::sampled::Misere{}, {10, 0}};
  for (int distance = 6; distance > 0; --distance) {
    const auto found = tree.search();
    CHECK(found.distance == distance);
    tree.advance(*found.move);
  }
  CHECK(tree.search().value == 1);
  CHECK_FALSE(tree.search().move);
}

TEST_CASE("at the cap the tree stops growing and the playouts go on") {
  for (const double megabytes : {0.0, 0.1}) {
    riposte::Mcts tree{Rules{}, {}};
    const auto found = tree.search({.iterations = 10'000, .memory_mb = megabytes});
    CHECK(playouts(found) == 10'000);
    CHECK(column_of(*found.move) == 3);
    CHECK(static_cast<double>(tree.bytes()) <= std::max(megabytes * 0x1p20, 1000.0));
  }
}

TEST_CASE("broken rules and bad options are named") {
  const auto stuck = Tree::turn(0, {Tree::turn(1, {})});
  CHECK_THROWS_WITH((void)mcts(Tree{}, &stuck, {.threads = 2}), Contains("no moves"));
  CHECK_THROWS_WITH((void)mcts(Tree{}, stuck.children.data()), Contains("no moves"));
  CHECK_THROWS_WITH((void)max_n(Tree{}, &stuck), Contains("no moves"));
  const auto nan = Tree::turn(0, {Tree::leaf(std::numeric_limits<double>::quiet_NaN())});
  CHECK_THROWS_WITH((void)mcts(Tree{}, &nan), Contains("NaN"));
  const auto loaded = Tree::turn(0, {Tree::dice({{0.5, Tree::leaf(0)}})});
  CHECK_THROWS_WITH((void)mcts(Tree{}, &loaded), Contains("sum to 1"));
  const auto stranger = Tree::turn(0, {Tree::turn(9, {Tree::leaf(0)})});
  CHECK_THROWS_WITH((void)mcts(Tree{}, &stranger), Contains("players()"));
  CHECK_THROWS_WITH((void)mcts(Rules{}, {}, {.iterations = -1}), Contains(".iterations"));
  CHECK_THROWS_WITH((void)mcts(Rules{}, {}, {.exploration = -1}), Contains(".exploration"));

  const auto predicted = [](const riposte::Prediction& prediction) {
    return mcts(Rules{}, {}, {}, [&](const Rules::State&) { return prediction; });
  };
  CHECK_THROWS_WITH(predicted({.values = {0}}), Contains("each player"));
  CHECK_THROWS_WITH(predicted({.values = {0, 0}, .priors = {1}}), Contains("each move"));
}
