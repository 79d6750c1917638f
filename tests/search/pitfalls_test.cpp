// Faults that game-search libraries are known for, tried on every depth-first search.

#include <doctest/doctest.h>

#include <cstdint>
#include <limits>
#include <set>
#include <stdexcept>

#include <boost/hana/for_each.hpp>
#include <boost/hana/tuple.hpp>

#include <riposte/engine/engine.hpp>
#include <riposte/search/alpha_beta.hpp>
#include <riposte/search/expectiminimax.hpp>
#include <riposte/search/minimax.hpp>

#include "support/awkward_games.hpp"
#include "support/drawn_tree.hpp"
#include "support/errors.hpp"
#include "support/tic_tac_toe.hpp"

namespace {

using games::fails_with;
using riposte::SearchOptions;
using Tree = games::DrawnTree<int>;

constexpr auto minimax = [](const auto& game, const auto& state, SearchOptions options = {}) {
  return riposte::minimax(game, state, options);
};
constexpr auto alpha_beta = [](const auto& game, const auto& state, SearchOptions options = {}) {
  return riposte::alpha_beta(game, state, options);
};
constexpr auto expectiminimax = [](const auto& game, const auto& state,
                                   SearchOptions options = {}) {
  return riposte::expectiminimax(game, state, options);
};
constexpr auto engine = [](const auto& game, const auto& state, SearchOptions options = {}) {
  return riposte::Engine{game}.search(state, {.depth = options.depth,
                                              .all_moves = options.all_moves,
                                              .ties = options.ties,
                                              .seed = options.seed});
};

void for_each_search(const auto& check) {
  boost::hana::for_each(boost::hana::make_tuple(minimax, alpha_beta, expectiminimax, engine),
                        check);
}

void for_each_averaging_search(const auto& check) {
  boost::hana::for_each(boost::hana::make_tuple(expectiminimax, engine), check);
}

template <class Score>
void check_extremes(Score loss, Score win) {
  using Extreme = games::DrawnTree<Score>;
  const auto won = Extreme::leaf(win, loss);
  const auto lost = Extreme::leaf(loss, win);
  const auto hopeful =
      Extreme::turn(0, {Extreme::turn(1, {won, lost}), Extreme::turn(1, {won, won})});
  const auto hopeless = Extreme::turn(0, {Extreme::turn(1, {won, lost}), Extreme::turn(1, {lost})});
  for_each_search([&](auto search) {
    using Value = decltype(search(Extreme{}, &hopeful).value);
    CHECK(search(Extreme{}, &hopeful).move == 1);
    CHECK(search(Extreme{}, &hopeful).value == static_cast<Value>(win));
    CHECK(search(Extreme{}, &hopeless).move == 0);
    CHECK(search(Extreme{}, &hopeless).value == static_cast<Value>(loss));
  });
}

}  // namespace

TEST_CASE("a win that needs two moves in a row is found") {
  const auto root = Tree::turn(0, {Tree::leaf(0), Tree::turn(0, {Tree::leaf(-1), Tree::leaf(1)})});
  for_each_search([&](auto search) { CHECK(search(Tree{}, &root).move == 1); });
}

TEST_CASE("either seat blocks a threat") {
  for_each_search([](auto search) {
    for (const riposte::Player seat : {0, 1}) {
      CHECK(search(games::TicTacToe{}, games::TicTacToe::position(seat, {4}, {0, 1})).move == 2);
    }
  });
}

TEST_CASE("a partner is not an enemy") {
  const auto root = Tree::turn(0, {Tree::turn(2, {Tree::leaf(10), Tree::leaf(-10)}),
                                   Tree::turn(2, {Tree::leaf(1), Tree::leaf(1)})});
  for_each_search([&](auto search) { CHECK(search(Tree{}, &root).value == 10); });
}

TEST_CASE("the move has the value, not just a bound on it") {
  const auto root = Tree::turn(
      0, {Tree::turn(1, {Tree::leaf(10)}), Tree::turn(1, {Tree::leaf(10), Tree::leaf(0)})});
  for_each_search([&](auto search) {
    for (int seed = 0; seed < 10; ++seed) {
      CHECK(search(Tree{}, &root, {.ties = riposte::Ties::random, .seed = seed}).move == 0);
    }
    const auto rated = search(Tree{}, &root, {.all_moves = true});
    CHECK(rated.move == 0);
    REQUIRE(rated.root_moves.size() == 2);
    CHECK(rated.root_moves[0].value == 10);
    CHECK(rated.root_moves[1].value == 0);
  });
}

TEST_CASE("ties go to the first move, or by the seed on request") {
  const auto root = Tree::turn(0, {Tree::leaf(1), Tree::leaf(2), Tree::leaf(0), Tree::leaf(2)});
  for_each_search([&](auto search) {
    CHECK(search(Tree{}, &root).move == 1);
    std::set<int> chosen;
    for (int seed = 0; seed < 20; ++seed) {
      const SearchOptions options{.ties = riposte::Ties::random, .seed = seed};
      chosen.insert(*search(Tree{}, &root, options).move);
      CHECK(search(Tree{}, &root, options).move == search(Tree{}, &root, options).move);
    }
    CHECK(chosen == std::set{1, 3});
  });
}

TEST_CASE("chance is weighted, and whole scores are not truncated") {
  const auto gamble =
      Tree::turn(0, {Tree::dice({{0.25, Tree::leaf(10)}, {0.75, Tree::leaf(0)}}), Tree::leaf(3)});
  const auto coin = Tree::turn(0, {Tree::dice({{0.5, Tree::leaf(0)}, {0.5, Tree::leaf(1)}})});
  for_each_averaging_search([&](auto search) {
    CHECK(search(Tree{}, &gamble).move == 1);
    CHECK(search(Tree{}, &coin).value == 0.5);
  });
}

TEST_CASE("broken rules are named") {
  const auto stuck = Tree::turn(0, {});
  const auto stuck_later = Tree::turn(0, {Tree::turn(1, {})});
  using Real = games::DrawnTree<double>;
  const auto undefined = Real::turn(0, {Real::leaf(std::numeric_limits<double>::quiet_NaN())});
  for_each_search([&](auto search) {
    CHECK(fails_with("no moves", [&] { return search(Tree{}, &stuck); }));
    CHECK(fails_with("no moves", [&] { return search(Tree{}, &stuck_later); }));
    CHECK(fails_with("NaN", [&] { return search(Real{}, &undefined); }));
  });
}

TEST_CASE("extreme scores do not overflow") {
  check_extremes(std::numeric_limits<int>::min(), std::numeric_limits<int>::max());
  check_extremes(-std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity());
}

TEST_CASE("copying and undoing agree") {
  for_each_search([](auto search) {
    for (int stones = 1; stones <= 13; ++stones) {
      const auto copied = search(games::MisereByCopy{}, games::MisereInPlace::State{stones, 0});
      const auto undone = search(games::MisereInPlace{}, games::MisereInPlace::State{stones, 0});
      CHECK(copied.value == (stones % 4 == 1 ? -1 : 1));
      CHECK(undone.value == copied.value);
      CHECK(undone.stats == copied.stats);
    }
  });
}

TEST_CASE("heavy moves that point into the state are each tried once") {
  using games::SharedHand;
  CHECK(minimax(SharedHand{}, SharedHand::deal(4)).stats.expanded == 4 + 12 + 24 + 24);
  for_each_search([](auto search) {
    CHECK(search(SharedHand{}, SharedHand::deal(5)).value == 5 - 4 + 3 - 2 + 1);
    CHECK(search(SharedHand{}, SharedHand::deal(1000), {.depth = 1}).move ==
          SharedHand::Move{1000});
  });
}

TEST_CASE("an evaluation that throws leaves the caller's state intact") {
  using games::SharedHand;
  for_each_search([](auto search) {
    const SharedHand::State state = SharedHand::deal(4);
    CHECK_THROWS_AS(search(SharedHand{.fatal_lead = 2}, state), std::domain_error);
    CHECK(state == SharedHand::deal(4));
  });
}

TEST_CASE("no depth still gives a legal move") {
  for_each_search([](auto search) {
    CHECK(search(games::TicTacToe{}, games::TicTacToe::position(0, {0}, {1}), {.depth = 0}).move ==
          2);
  });
}
