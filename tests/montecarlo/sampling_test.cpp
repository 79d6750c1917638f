#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include <doctest/doctest.h>

#include <riposte/montecarlo/flat.hpp>
#include <riposte/montecarlo/ismcts.hpp>
#include <riposte/search/determinized.hpp>

#include "montecarlo/searches.hpp"
#include "support/tic_tac_toe.hpp"

namespace {

using namespace games::sampled;
using doctest::Approx;
using doctest::Contains;
using games::TicTacToe;
using riposte::flat_monte_carlo;
using riposte::ismcts;

constexpr Pips::View hand{0b1001'0010};
constexpr CoinBet::View after_bet{{1}, 1};

/// Its playouts always take the last move.
struct EagerTree : Tree {
  Move playout_move(State s, Rng&) const { return static_cast<Move>(s->children.size()) - 1; }
};

}  // namespace

TEST_CASE("strategy fusion misleads determinized, but not ismcts") {
  // The bet is worth 0 to a player who cannot see the coin, and the fee 0.5.
  const auto fused = riposte::determinized(CoinBet{}, {});
  CHECK(fused.move == 1);
  CHECK(fused.value == 1);
  for (const int threads : {1, 2}) {
    const auto found = ismcts(CoinBet{}, {}, {.threads = threads});
    CHECK(found.move == 0);
    CHECK(found.value == CoinBet::fee);
    CHECK(found.root_moves[1].value < 0.4);
  }
}

TEST_CASE("a secret move cannot be answered") {
  CHECK(ismcts(OpenRoshambo{}, {}).move == OpenRoshambo::give_up);
  for (int seed = 0; seed < 10; ++seed) {
    const auto found = ismcts(SecretRoshambo{}, {}, {.iterations = 4000, .seed = seed});
    CHECK(found.move != OpenRoshambo::give_up);
    CHECK(std::abs(found.value) < 0.2);
  }
  const auto guess = [](const OpenRoshambo::State&) { return riposte::Prediction{{0, 0}}; };
  CHECK(ismcts(SecretRoshambo{}, {}, {}, guess).move != OpenRoshambo::give_up);
}

TEST_CASE("every move that is applied is legal in its sample") {
  // The game throws at a card that is not held.
  const auto guess = [](const Pips::State&) { return riposte::Prediction{{0, 0}}; };
  CHECK(ismcts(Pips{}, hand).move != 1);
  CHECK(ismcts(Pips{}, hand, {.memory_mb = 0}).move != 1);
  CHECK(ismcts(Pips{}, hand, {.iterations = 2000}, guess).move != 1);
  CHECK(flat_monte_carlo(Pips{}, hand).move != 1);
}

TEST_CASE("the view of a player who is not to move is refused") {
  const Pips::View waiting{hand.hand, 1};
  CHECK_THROWS_WITH((void)ismcts(Pips{}, waiting), Contains("to_move(state)"));
  CHECK_THROWS_WITH((void)flat_monte_carlo(Pips{}, waiting), Contains("to_move(state)"));
}

TEST_CASE("the cards that a view hides change nothing") {
  const Pips game;
  const auto one = game.view({.hands = {hand.hand, 0b0000'1101}}, 0);
  const auto other = game.view({.hands = {hand.hand, 0b0110'1000}}, 0);
  const riposte::MonteCarloOptions options{.iterations = 500, .seed = 7};
  CHECK(visits(ismcts(game, one, options)) == visits(ismcts(game, other, options)));
  CHECK(flat_monte_carlo(game, one, options).value == flat_monte_carlo(game, other, options).value);
  CHECK(ismcts(game, one, options).value != ismcts(game, one, {.iterations = 500}).value);
}

TEST_CASE("samples are drawn in proportion to their weights") {
  const LoadedCoinBet loaded{{}, 9, 1};
  CHECK(flat_monte_carlo(loaded, after_bet).value == Approx(0.8).epsilon(0.02));
  CHECK(ismcts(loaded, {}).move == 1);
  CHECK(ismcts(LoadedCoinBet{{}, 0, 1}, after_bet).root_moves[0].value == 1);
  CHECK_THROWS_WITH((void)ismcts(LoadedCoinBet{{}, 0, 0}, {}), Contains("ruled out"));
  CHECK_THROWS_WITH((void)ismcts(LoadedCoinBet{{}, -1, 1}, {}), Contains("negative"));
}

TEST_CASE("an information-set tree is kept after a move") {
  riposte::Ismcts tree{LoadedCoinBet{{}, 9, 1}};
  const auto first = tree.search({}, {.iterations = 1000});
  tree.advance(0, 1);
  CHECK(tree.visits() == first.root_moves[1].visits);
  CHECK(tree.search(after_bet, {.iterations = 0}).move == 1);
  tree.advance(1, 0);
  CHECK(tree.visits() == 0);
}

TEST_CASE("all moves share each sample") {
  // The two calls of one coin cancel exactly.
  const auto found = flat_monte_carlo(CoinBet{}, after_bet, {.iterations = 202, .threads = 2});
  CHECK(found.root_moves[0].value == -found.root_moves[1].value);
  CHECK(found.value > 0);
}

TEST_CASE("the worse half of the moves drops out at each stage") {
  const auto root = Tree::turn(0, {Tree::leaf(1), Tree::leaf(4), Tree::leaf(2), Tree::leaf(3)});
  for (const int threads : {1, 3}) {
    const auto found = by_flat(root, {.iterations = 80, .threads = threads});
    CHECK(found.move == 1);
    CHECK(found.value == 4);
    CHECK(visits(found) == std::vector<std::int64_t>{10, 30, 10, 30});
  }
  CHECK(by_flat(root, {.player = 1}).value == -4);
  CHECK(by_flat(root, {.player = 1, .opponents = riposte::Opponents::uniform}).value == -2.5);
}

TEST_CASE("no move drops out untried while the budget could try it") {
  std::vector<Tree::Node> leaves;
  leaves.reserve(100);
  for (int score = 0; score < 100; ++score) leaves.push_back(Tree::leaf(score));
  const auto root = Tree::turn(0, leaves);
  static int ticks = 0;
  const auto clock = [] { return riposte::Seconds{++ticks}; };
  CHECK(by_flat(root, {.iterations = 120}).move == 99);
  CHECK(by_flat(root, {.nodes = 120}).move == 99);
  CHECK(by_flat(root, {.time = riposte::Seconds{120}, .clock = clock}).move == 99);
}

TEST_CASE("playouts follow the game's policy, but uniform opponents do not") {
  const auto root = Tree::turn(0, {Tree::turn(1, {Tree::leaf(0), Tree::leaf(2)})});
  CHECK(flat_monte_carlo(EagerTree{}, &root).value == 2);
  CHECK(flat_monte_carlo(EagerTree{}, &root, {.opponents = riposte::Opponents::uniform}).value ==
        Approx(1).epsilon(0.03));
}

TEST_CASE("a random move is any legal one, evenly") {
  const auto state = TicTacToe::position(0, {0, 4}, {1, 8});
  Rng rng;
  std::vector<int> counts(9);
  for (int draw = 0; draw < 5000; ++draw) {
    ++counts.at(static_cast<std::size_t>(riposte::random_move(TicTacToe{}, state, rng)));
  }
  for (const std::size_t cell : {2U, 3U, 5U, 6U, 7U}) CHECK(std::abs(counts[cell] - 1000) < 100);
  CHECK(std::ranges::count(counts, 0) == 4);
}
