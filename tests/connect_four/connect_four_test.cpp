#include <doctest/doctest.h>

#include <cstddef>
#include <cstdint>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include <riposte/engine/engine.hpp>
#include <riposte/montecarlo/mcts.hpp>
#include <riposte/search/alpha_beta.hpp>
#include <riposte/tools/check_game.hpp>

#include "connect_four/solve_lines.hpp"

namespace {

using namespace connect_four;

/// A position of `stones` stones in which nobody has blundered into a loss in one.
Position random_position(int stones, riposte::Rng& rng) {
  Position position;
  while (position.stones < stones) {
    const Drop drop = Rules{}.random_move(position, rng);
    if (position.safe_drops() == 0 || position.winning_drops() != 0) {
      position = {};
    } else if ((cell_of(drop) & position.safe_drops()) != 0) {
      position = position.after(cell_of(drop));
    }
  }
  return position;
}

/// The score of a finished game, from the bare rules alone.
int outcome(const Rules::State& state, riposte::Player player) {
  const int winners_stones = (state.stones + 1) / 2;
  return Rules{}.score(state, player) * (22 - winners_stones) * ConnectFour::point;
}

}  // namespace

TEST_CASE("the key tells apart the known number of positions") {
  const ConnectFour game;
  std::vector<Position> layer(1);
  for (const std::size_t known : {7U, 49U, 238U, 1120U, 4263U, 16422U, 54859U}) {
    std::set<std::uint64_t> keys;
    std::vector<Position> next;
    for (const Position& position : layer) {
      for (const Drop drop : game.moves(position)) {
        const Position after = game.next(position, drop);
        if (keys.insert(game.key(after)).second) next.push_back(after);
      }
    }
    CHECK(next.size() == known);
    layer = next;
  }
}

TEST_CASE("the models keep their promises") {
  CHECK(riposte::check_game(Rules{}, {}, {.calls = 50'000}).ok());
  const auto report = riposte::check_game(ShownConnectFour{}, {}, {.calls = 200'000});
  INFO(riposte::to_text(report));
  CHECK(report.ok());
}

TEST_CASE("all that the game knows leaves the value that the bare rules give") {
  riposte::Rng rng(1);
  riposte::Engine engine{ConnectFour{}};
  for (int trial = 0; trial < 400; ++trial) {
    const Position position = random_position(27 + trial % 8, rng);
    const auto truth = riposte::alpha_beta(Rules{}, position, {}, outcome);
    const auto [lower, upper] = ConnectFour{}.value_bounds(position, position.stones % 2);
    CHECK(lower <= truth.value);
    CHECK(truth.value <= upper);
    CHECK(engine.solve(position).value == truth.value);
    CHECK(engine.search(position).value == truth.value);
  }
}

TEST_CASE("threads and mirror images give the same value") {
  riposte::Engine alone{ConnectFour{}};
  riposte::Engine together{ConnectFour{}, {.threads = 3}};
  CHECK(together.solve(position_after("44444412333326")).value ==
        alone.solve(position_after("44444476555562")).value);
}

TEST_CASE("solve answers the good lines and numbers the bad ones") {
  riposte::Engine engine{ConnectFour{}};
  std::istringstream in(
      "\xEF\xBB\xBF"
      "121212 a note\r\n\n48\r1111111\n1212121\n  4455,18");
  std::ostringstream out;
  std::ostringstream errors;
  CHECK_FALSE(solve_lines(engine, in, out, errors));
  CHECK(out.str().starts_with("121212 18 "));
  CHECK(out.str().find("\n4455 18 ") != std::string::npos);
  CHECK(out.str().find("\nerror: move 7: column 1 is full\nerror: the game") != std::string::npos);
  CHECK(errors.str() ==
        "connect_four: line 3: move 2: '8' is not a column from 1 to 7\n"
        "connect_four: line 4: move 7: column 1 is full\n"
        "connect_four: line 5: the game is already over\n");
}

TEST_CASE("moves with a gap in them are refused, and a score after them is not") {
  for (const char* line : {"44 55", "44,55", "44\t19", "\"4455 4455\" 2", "4 4 5 5", "44 12 33",
                           "4444441233332611112 13"}) {
    CHECK_THROWS_WITH(static_cast<void>(moves_in(line)), doctest::Contains("is not a score"));
  }
  for (const char* line : {"44", "44 18", "44 -2", "\"44\";0;x", "44 12 123456 789", "44 5th"}) {
    CHECK(moves_in(line) == "44");
  }
  CHECK(moves_in(" ,,").empty());
  CHECK_THROWS_WITH(static_cast<void>(moves_in(",1")), doctest::Contains("is empty"));
}

TEST_CASE("a proven draw comes with a move that draws") {
  const Position position = position_after("5252772274763536337731645114465324");
  const auto found = riposte::Engine{ConnectFour{}}.search(position, {.nodes = 1'000'000});
  REQUIRE(found.proven);
  CHECK(found.value == 0);
  const Position after = position.after(cell_of(*found.move));
  CHECK(riposte::alpha_beta(Rules{}, {after.mover, after.waiter, after.stones}).value == 0);
}

// These numbers are not right or wrong. They change whenever a search visits other states, so a
// change that was meant to be only faster, or only tidier, shows here if it was not.
TEST_CASE("node-count signature") {
  const Position middle = position_after("44444412333326");
  const auto engine = [] { return riposte::Engine{ConnectFour{}}; };
  const riposte::AveragingLimits uniform{.depth = 6, .opponents = riposte::Opponents::uniform};
  CHECK(riposte::alpha_beta(ConnectFour{}, middle, {.depth = 8}).stats.expanded == 27627);
  CHECK(engine().search({}, {.depth = 11}).stats.expanded == 22265);
  CHECK(engine().search({}, uniform).stats.expanded == 34620);
  CHECK(engine().solve(middle).stats.expanded == 50850);
  CHECK(riposte::mcts(Rules{}, {}, {.iterations = 500, .seed = 1}).stats.expanded == 15317);
}
