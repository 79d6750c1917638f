#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <ranges>
#include <vector>

#include <riposte/search/alpha_beta.hpp>
#include <riposte/search/expectiminimax.hpp>
#include <riposte/search/minimax.hpp>
#include <riposte/tools/perft.hpp>

#include "support/awkward_games.hpp"
#include "support/drawn_tree.hpp"
#include "support/errors.hpp"
#include "support/random_game.hpp"
#include "support/tic_tac_toe.hpp"

namespace {

using games::fails_with;
using riposte::Opponents;
using Random = games::WithDice<games::RandomGame<int>>;
using Tree = games::DrawnTree<double>;

/// Expectiminimax as it is defined, sharing no code with the library.
struct Definition {
  const Random* game;
  riposte::Player player;
  Opponents opponents;
  std::uint64_t expanded = 0;

  double value(int state, int depth) {
    if (depth <= 0 || game->is_over(state)) return game->score(state, player);
    std::vector<double> values;
    for (const int move : game->moves(state)) {
      ++expanded;
      values.push_back(value(game->next(state, move), depth - game->depth_cost(state)));
    }
    if (game->to_move(state) == riposte::chance) {
      double sum = 0;
      for (const auto [move, probability] : game->outcomes(state)) {
        sum += probability * values[static_cast<std::size_t>(move)];
      }
      return sum;
    }
    if (game->team(game->to_move(state)) == game->team(player)) return std::ranges::max(values);
    if (opponents == Opponents::adversarial) return std::ranges::min(values);
    return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
  }
};

/// Every node has `width` moves, and all leaves are equal, so the first move is always a best one.
struct UniformTree {
  using State = int;
  using Move = int;
  int width;

  riposte::Player to_move(State ply) const { return ply % 2; }
  auto moves(State) const { return std::views::iota(0, width); }
  State next(State ply, Move) const { return ply + 1; }
  bool is_over(State) const { return false; }
  int score(State, riposte::Player) const { return 0; }
};

}  // namespace

TEST_CASE("tic-tac-toe has its known size and is a draw") {
  const games::TicTacToe game;
  const auto result = riposte::minimax(game, {});
  CHECK(result.value == 0);
  CHECK(result.stats.expanded == 549'945);
  CHECK(riposte::perft(game, {}, 9) == 255'168);
  CHECK(riposte::perft(game, {}, 2) == 72);
  CHECK(riposte::perft(game, {}, 0) == 1);
}

TEST_CASE("expectiminimax has the value and the count of its definition") {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    const Random game{{.seed = seed, .dice = 25}};
    const int depth = static_cast<int>(seed % 6);
    Definition definition{&game, 1, seed % 5 < 2 ? Opponents::uniform : Opponents::adversarial};
    const auto result = riposte::expectiminimax(
        game, 0, {.depth = depth, .player = 1, .opponents = definition.opponents});
    CHECK(result.value == doctest::Approx(definition.value(0, depth)));
    CHECK(result.stats.expanded == definition.expanded);
  }
}

TEST_CASE("alpha-beta gives minimax's move and value under every option") {
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    const Random game{{.seed = seed}};
    const riposte::SearchOptions options{
        .depth = 1 + static_cast<int>(seed % 7),
        .player = static_cast<int>(seed % 2),
        .strict_cutoffs = seed % 3 == 0,
        .all_moves = seed % 5 == 0,
        .ties = seed % 11 < 4 ? riposte::Ties::random : riposte::Ties::first,
        .seed = seed};
    const auto full = riposte::minimax(game, 0, options);
    const auto pruned = riposte::alpha_beta(game, 0, options);
    Definition definition{&game, *options.player, Opponents::adversarial};
    CHECK(full.value == definition.value(0, options.depth));
    CHECK(full.stats.expanded == definition.expanded);
    CHECK(pruned.value == full.value);
    CHECK(pruned.move == full.move);
    CHECK(pruned.stats.expanded <= full.stats.expanded);
    CHECK(std::ranges::equal(pruned.root_moves, full.root_moves,
                             [](auto one, auto other) { return one.value == other.value; }));
  }
}

TEST_CASE("alpha-beta scores Knuth and Moore's number of leaves on an ordered tree") {
  for (const int width : {2, 3, 5}) {
    for (int depth = 1; depth <= 6; ++depth) {
      int leaves = 0;
      const auto count = [&](int, riposte::Player) { return ++leaves, 0; };
      CHECK(riposte::alpha_beta(UniformTree{width}, 0, {.depth = depth}, count).move == 0);
      const int half = depth / 2;
      CHECK(leaves == std::pow(width, depth - half) + std::pow(width, half) - 1);
    }
  }
}

TEST_CASE("strict cut-offs search through equal values") {
  const UniformTree game{3};
  CHECK(riposte::alpha_beta(game, 0, {.depth = 3, .strict_cutoffs = true}).stats.expanded == 39);
}

TEST_CASE("averages tie within rounding, and other values only when equal") {
  const Tree::Node rounded = Tree::turn(
      0, {Tree::leaf(0.3),
          Tree::dice({{0.1, Tree::leaf(1)}, {0.2, Tree::leaf(1)}, {0.7, Tree::leaf(0)}})});
  CHECK(riposte::expectiminimax(Tree{}, &rounded).move == 0);
  const Tree::Node close = Tree::turn(0, {Tree::leaf(1e12), Tree::leaf(1e12 + 1)});
  CHECK(riposte::expectiminimax(Tree{}, &close).move == 1);
}

TEST_CASE("a finished or chance root has a value and no move") {
  const Tree::Node over = Tree::leaf(5);
  CHECK(riposte::minimax(Tree{}, &over).value == 5);
  CHECK_FALSE(riposte::minimax(Tree{}, &over).move);
  const Tree::Node coin = Tree::dice({{0.5, Tree::leaf(2)}, {0.5, Tree::leaf(4)}});
  CHECK(riposte::expectiminimax(Tree{}, &coin, {.player = 1}).value == -3);
  CHECK_FALSE(riposte::expectiminimax(Tree{}, &coin, {.player = 1}).move);
  CHECK(fails_with(".player", [&] { return riposte::expectiminimax(Tree{}, &coin); }));
}

TEST_CASE("misuse is named") {
  const Tree::Node coin = Tree::turn(0, {Tree::dice({{0.5, Tree::leaf(2)}, {0.4, Tree::leaf(4)}})});
  const auto minimax = [&](const riposte::SearchOptions& options) {
    return [&coin, options] { return riposte::minimax(Tree{}, &coin, options); };
  };
  CHECK(fails_with("chance", minimax({})));
  CHECK(fails_with(".depth is -1", minimax({.depth = -1})));
  CHECK(fails_with("limit is 1024", minimax({.depth = 1025})));
  CHECK(fails_with("no player 4", minimax({.player = 4})));
  CHECK(fails_with("uniform", minimax({.opponents = Opponents::uniform})));
  CHECK(fails_with("sum to 1", [&] { return riposte::expectiminimax(Tree{}, &coin); }));
  CHECK(fails_with("overflowed", [] { return riposte::MoveList<int, 2>{1, 2, 3}; }));
}

TEST_CASE("a line that uses no depth ends in an error, not a stack overflow") {
  CHECK(riposte::minimax(games::Corridor{1024}, 0).value == 1);
  const games::Corridor endless{.length = -1, .cost = 0};
  CHECK(fails_with("too deep", [&] { return riposte::minimax(endless, 0); }));
  CHECK(fails_with("too deep", [&] { return riposte::perft(endless, 0, 1); }));
}

TEST_CASE("a seed's numbers are the same everywhere") {
  // SplitMix64's published first output for state 0.
  CHECK(riposte::mix(0x9e3779b97f4a7c15U) == 0xe220a8397b1dcdafU);
  riposte::Rng rng(7);
  std::vector<int> cards{0, 1, 2, 3, 4, 5};
  riposte::shuffle(cards, rng);
  CHECK(cards == std::vector{2, 1, 0, 3, 4, 5});
}
