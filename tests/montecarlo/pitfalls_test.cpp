// The faults that game searches are known for, each tried on every search that it applies to.

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <limits>
#include <set>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include <doctest/doctest.h>

#include <riposte/montecarlo/flat.hpp>
#include <riposte/montecarlo/ismcts.hpp>
#include <riposte/montecarlo/mcts.hpp>
#include <riposte/search/max_n.hpp>

#include "montecarlo/searches.hpp"
#include "support/errors.hpp"
#include "support/tic_tac_toe.hpp"

using namespace std::chrono_literals;
using namespace games::sampled;
using doctest::Approx;
using games::fails_with;
using games::TicTacToe;
using riposte::max_n;
using Options = riposte::MonteCarloOptions;
using Node = Tree::Node;

namespace {

riposte::Prediction shrug(Tree::State /*state*/) {
  std::this_thread::yield();  // Lets another thread into a shared tree.
  return {.values = {0, 0, 0, 0}};
}

/// Nothing is secret, but each player gets a tree of its own.
struct ObservedTree : Tree {
  Move observed(State, Move move, Player) const { return move; }
};

Found by_observing_ismcts(const Node& root, const Options& options) {
  return riposte::ismcts(ObservedTree{}, &root, options);
}

struct Search {
  std::string name;
  Found (*run)(const Node&, const Options&);

  Found operator()(const Node& root, const Options& options = {.iterations = 2000}) const {
    return run(root, options);
  }
};

void each_tree_search(const auto& check) {
  for (const Search& search :
       {Search{"mcts", by_mcts}, Search{"guided mcts", by_guided_mcts}, Search{"ismcts", by_ismcts},
        Search{"ismcts with observed", by_observing_ismcts}}) {
    INFO(search.name);
    check(search);
  }
}

void each_search(const auto& check) {
  each_tree_search(check);
  INFO("flat_monte_carlo");
  check(Search{"", by_flat});
}

/// The same for another game. `check` gets a callable `(state, options)`.
template <class G>
void each_search(const G& game, const auto& check) {
  using State = typename G::State;
  using Call = riposte::Analysis<typename G::Move, double> (*)(
      const G&, const State&, const Options&, const riposte::GameScore&);
  for (const Call search :
       std::array<Call, 3>{riposte::mcts<G>, riposte::ismcts<G>, riposte::flat_monte_carlo<G>}) {
    check([&](const State& state, const Options& options) {
      return search(game, state, options, {});
    });
  }
}

/// All of tic-tac-toe from `state` on. A move is a free cell's place among the free cells.
Node drawn(const TicTacToe::State& state, double win = 1, double draw = 0) {
  const TicTacToe game;
  if (game.is_over(state)) return Tree::leaf(draw + game.score(state, 0) * win);
  Node node{.turn = state.turn};
  for (const int cell : game.moves(state)) {
    node.children.push_back(drawn(game.next(state, cell), win, draw));
  }
  return node;
}

Node bet(double odds, double prize) {
  return Tree::dice({{odds, Tree::leaf(prize)}, {1 - odds, Tree::leaf(0)}});
}

/// No search can prove it, so each runs to its limit.
Node two_bets() { return Tree::turn(0, {bet(0.4, 1), bet(0.6, 1)}); }

}  // namespace

Found games::sampled::by_mcts(const Node& root, const Options& options) {
  return riposte::mcts(Tree{}, &root, options);
}

Found games::sampled::by_guided_mcts(const Node& root, const Options& options) {
  return riposte::mcts(Tree{}, &root, options, &shrug);
}

Found games::sampled::by_ismcts(const Node& root, const Options& options) {
  return riposte::ismcts(Tree{}, &root, options);
}

Found games::sampled::by_flat(const Node& root, const Options& options) {
  return riposte::flat_monte_carlo(Tree{}, &root, options);
}

TEST_CASE("a player may move twice, and a partner is no enemy") {
  for (const Player second : {0, 2}) {
    const auto root = Tree::turn(0, {Tree::turn(second, {Tree::leaf(1), Tree::leaf(1)}),
                                     Tree::turn(second, {Tree::leaf(-10), Tree::leaf(10)})});
    each_tree_search([&](const Search& search) {
      CHECK(search(root).move == 1);
      CHECK(search(root).value > 9);
    });
    CHECK(by_mcts(root).line == std::vector{1, 1});
    CHECK(max_n(Tree{}, &root).value == 10);
  }
}

TEST_CASE("a search plays for either seat, on any number of threads") {
  for (const Player seat : {0, 1}) {
    // Cell 2, which blocks the row, is the second free one.
    const Node root = drawn(TicTacToe::position(seat, {0, 7}, {5, 8}));
    each_search([&](const Search& search) {
      CHECK(search(root).move == 1);
      CHECK(search(root, {.iterations = 3000, .threads = 3}).move == 1);
    });
    CHECK(max_n(Tree{}, &root).move == 1);
  }
}

TEST_CASE("the value is that of the move, and every move has its value and visits") {
  const auto root = Tree::turn(
      0, {Tree::turn(1, {Tree::leaf(10)}), Tree::turn(1, {Tree::leaf(10), Tree::leaf(0)})});
  each_search([&](const Search& search) {
    const Found found = search(root);
    CHECK(found.move == 0);
    CHECK(found.value == 10);
    CHECK(found.root_moves.at(0).value == 10);
    CHECK(found.root_moves.at(1).value < 7);
    CHECK(found.root_moves.at(1).visits > 0);
    CHECK(search(root, {.iterations = 200, .player = 1}).value == -10);
    CHECK_FALSE(search(Tree::leaf(3)).move);
    CHECK(search(Tree::leaf(3)).value == 3);
  });
  CHECK(max_n(Tree{}, &root).move == 0);
}

TEST_CASE("chance is weighed by its probabilities") {
  const Node gamble = bet(0.25, 10);
  const auto root = Tree::turn(0, {gamble, Tree::leaf(3)});
  each_search([&](const Search& search) {
    CHECK(search(root, {}).move == 1);
    CHECK_FALSE(search(root).proven);
    const Found rolled = search(gamble, {.iterations = 4000, .player = 1});
    CHECK_FALSE(rolled.move);
    CHECK(rolled.value == Approx(-2.5).epsilon(0.05));
    CHECK(fails_with(".player", [&] { return search(gamble); }));
  });
  CHECK(max_n(Tree{}, &root).move == 1);
  CHECK(max_n(Tree{}, &gamble, {.player = 1}).value == -2.5);
}

TEST_CASE("a few unlucky playouts do not rule a move out") {
  const auto root = Tree::turn(0, {bet(1, 1), bet(0.25, 10)});
  each_search([&](const Search& search) {
    // A predictor is trusted to know which moves deserve visits, so there they come more slowly.
    const int iterations = search.run == by_guided_mcts ? 2000 : 400;
    for (int seed = 0; seed < 20; ++seed) {
      CHECK(search(root, {.iterations = iterations, .seed = seed}).move == 1);
    }
  });
}

TEST_CASE("uniform opponents are averaged") {
  const auto gamble = Tree::turn(1, {Tree::leaf(10), Tree::leaf(-2)});
  const auto root = Tree::turn(0, {Tree::leaf(1), gamble});
  const Options uniform{.iterations = 4000, .player = 0, .opponents = riposte::Opponents::uniform};
  each_tree_search([&](const Search& search) { CHECK(search(root).move == 0); });
  each_search([&](const Search& search) {
    CHECK(search(root, uniform).value == Approx(4).epsilon(0.07));
    CHECK(search(gamble, uniform).value == 4);
  });
}

TEST_CASE("the scale of the scores changes nothing") {
  const auto state = TicTacToe::position(0, {0, 7}, {5, 8});
  each_search([&](const Search& search) {
    const Found plain = search(drawn(state), {.iterations = 300});
    for (const double scale : {0x1p-600, 0x1p1023}) {
      const Found scaled = search(drawn(state, scale), {.iterations = 300});
      CHECK(visits(scaled) == visits(plain));
      CHECK(scaled.value == plain.value * scale);
    }
    CHECK(search(drawn(state, 1, 1e6)).move == 1);
  });
}

TEST_CASE("a win may be infinite") {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  const auto root = Tree::turn(
      0, {Tree::turn(1, {Tree::leaf(infinity), Tree::leaf(-infinity)}), Tree::leaf(infinity)});
  each_search([&](const Search& search) {
    CHECK(search(root).move == 1);
    CHECK(search(root).value == infinity);
    CHECK(search(root, {.iterations = 200, .player = 1}).value == -infinity);
  });
  CHECK(max_n(Tree{}, &root).value == infinity);
}

TEST_CASE("integer scores neither overflow nor truncate") {
  using Whole = Open<games::DrawnTree<std::int64_t>>;
  using Limits = std::numeric_limits<std::int64_t>;
  const auto win = Whole::leaf(Limits::max(), Limits::min());
  const auto root =
      Whole::turn(0, {Whole::turn(1, {win, Whole::leaf(Limits::min(), Limits::max())}),
                      Whole::turn(1, {win, win})});
  const auto coin = Whole::dice({{0.5, Whole::leaf(0)}, {0.5, Whole::leaf(1)}});
  each_search(Whole{}, [&](const auto& search) {
    CHECK(search(&root, {.iterations = 200}).move == 1);
    CHECK(search(&root, {.iterations = 200}).value == 0x1p63);
    CHECK(search(&coin, {.player = 0}).value == Approx(0.5).epsilon(0.02));
  });
  CHECK(max_n(Whole{}, &root).move == 1);
  CHECK(max_n(Whole{}, &coin, {.player = 0}).value == 0.5);
}

TEST_CASE("heavy moves that point into the state are each tried, and the root is left intact") {
  const Hands::State cards(1000);
  each_search(Hands{}, [&](const auto& search) {
    const auto found = search(cards, {.iterations = 1000, .playout_moves = 0});
    CHECK(found.move->digits == std::vector{999});
    CHECK(visits(found) == std::vector<std::int64_t>(1000, 1));
    CHECK(search(Hands::State(9), {.iterations = 999, .threads = 2}).value == 8);
  });
  CHECK(max_n(Hands{}, cards, {.depth = 1}).stats.expanded == 1000);

  const Hands faulty{.fatal_card = 2};
  Hands::State few(4);
  each_search(faulty, [&](const auto& search) {
    CHECK_THROWS_AS(search(few, {.threads = 2}), std::domain_error);
  });
  CHECK_THROWS_AS((void)max_n(faulty, few), std::domain_error);
  CHECK(few.hand == Hands::State(4).hand);
  CHECK(few.played.empty());
}

TEST_CASE("a one-player game that never ends is scored at the cap") {
  each_search(Open<Walk>{}, [](const auto& search) {
    CHECK(search(0, {.iterations = 500, .playout_moves = 4}).move == true);
    // mcts also looks once at each of the two root moves.
    CHECK(search(0, {.iterations = 2}).stats.expanded - 2002 <= 2);
    CHECK(search(0, {.iterations = 2, .playout_moves = 0}).value == 1);
  });
  CHECK(max_n(Walk{}, 0, {.depth = 5}).value == 5);
}

TEST_CASE("each limit ends a search, and even none of it leaves a legal move") {
  const Node root = two_bets();
  each_search([&](const Search& search) {
    for (const int little : {0, 1}) {
      CHECK(search(root, {.iterations = little}).move.value() <= 1);
      CHECK(search(root, {.time = little * 1ms}).move.value() <= 1);
      CHECK(search(root, {.nodes = little}).move.value() <= 1);
      for (const Options& limit : {Options{.iterations = little}, Options{.nodes = little}}) {
        const Found found = search(root, limit);
        CHECK(found.line == std::vector{*found.move});
      }
      CHECK(playouts(search(root, {.nodes = little})) == little);
    }
    CHECK(playouts(search(root, {})) == riposte::default_iterations);
    CHECK(playouts(search(root, {.iterations = 1001, .threads = 3})) == 1001);
    CHECK(search(root, {.nodes = 500}).stats.expanded == 500);

    static int ticks = 0;
    const Found timed =
        search(root, {.time = 1000s, .clock = [] { return riposte::Seconds{++ticks}; }});
    CHECK(timed.move == 1);
    CHECK(playouts(timed) < 1000);

    // A search reads the clock while a token may stop it.
    static riposte::StopSource source;
    source = {};
    ticks = 0;
    const auto stopper = [] {
      if (++ticks == 100) source.request_stop();
      return riposte::Seconds{ticks};
    };
    const std::int64_t done =
        playouts(search(root, {.stop = source.get_token(), .clock = stopper}));
    CHECK((done > 0 && done <= 100));
  });
}

TEST_CASE("a seed gives the same visits and values") {
  const Node root = two_bets();
  each_search([&](const Search& search) {
    const auto seeded = [&](int seed, int threads) {
      const Found found = search(root, {.iterations = 500, .seed = seed, .threads = threads});
      return std::pair{visits(found), found.value};
    };
    CHECK(seeded(1, 1) == seeded(1, 1));
    CHECK(seeded(1, 1) != seeded(2, 1));
    if (search.run == by_flat) CHECK(seeded(1, 2) == seeded(1, 2));
  });
}

TEST_CASE("the first best move wins a tie, or a seeded one on request") {
  constexpr riposte::Ties random = riposte::Ties::random;
  const auto sure = Tree::dice({{1, Tree::leaf(1)}});
  for (const auto& root : {Tree::turn(0, {Tree::leaf(0), Tree::leaf(1), Tree::leaf(1)}),
                           Tree::turn(0, {Tree::leaf(0), sure, sure})}) {
    each_search([&](const Search& search) {
      std::set<int> chosen;
      for (int seed = 0; seed < 12; ++seed) {
        CHECK(search(root, {.iterations = 50 + seed, .seed = seed}).move == 1);
        chosen.insert(*search(root, {.iterations = 50, .seed = seed, .ties = random}).move);
      }
      CHECK(chosen == std::set{1, 2});
    });
    std::set<int> chosen;
    for (int seed = 0; seed < 12; ++seed) {
      chosen.insert(*max_n(Tree{}, &root, {.ties = random, .seed = seed}).move);
    }
    CHECK(chosen == std::set{1, 2});
    CHECK(max_n(Tree{}, &root).move == 1);
  }
}

TEST_CASE("broken rules and bad options are named") {
  const std::vector<std::pair<const char*, Node>> faults{
      {"no moves", Tree::turn(0, {})},
      {"no moves", Tree::turn(0, {Tree::turn(1, {})})},
      {"NaN", Tree::turn(0, {Tree::leaf(std::numeric_limits<double>::quiet_NaN())})},
      {"sum to 1", Tree::turn(0, {Tree::dice({{0.5, Tree::leaf(0)}})})},
      {"players()", Tree::turn(0, {Tree::turn(9, {Tree::leaf(0)})})}};
  for (const auto& fault : faults) {
    INFO(std::string(fault.first));
    each_search([&](const Search& search) {
      CHECK(fails_with(fault.first, [&] { return search(fault.second, {.threads = 2}); }));
    });
    CHECK(fails_with(fault.first, [&] { return max_n(Tree{}, &fault.second); }));
  }
  const std::vector<std::pair<const char*, Options>> misuses{
      {".iterations", {.iterations = -1}},
      {".time", {.time = -1s}},
      {".nodes", {.nodes = -1}},
      {".threads", {.threads = 0}},
      {"no player 4", {.player = 4}},
      {".exploration", {.exploration = -1}},
      {".memory_mb", {.memory_mb = -1}},
      {".playout_moves", {.playout_moves = -1}},
      {".batch", {.batch = 0}},
      {".noise", {.noise = 2}},
      {".temperature", {.temperature = -1}}};
  for (const auto& misuse : misuses) {
    each_search([&](const Search& search) {
      CHECK(fails_with(misuse.first, [&] { return search(two_bets(), misuse.second); }));
    });
  }
}
