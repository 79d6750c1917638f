// Games with cycles, repetition, very long lines or large states.

#include <doctest/doctest.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <memory>
#include <ranges>
#include <vector>

#include <riposte/engine/best_move.hpp>

#include "support/awkward_games.hpp"
#include "support/errors.hpp"
#include "support/small_stack.hpp"

namespace {

using namespace std::chrono_literals;
using games::fails_with;
using games::on_small_stack;

/// One player walks about a room, and finishes in its far corner. Waiting is listed first.
struct Room {
  struct State {
    int x = 0;
    int y = 0;
  };
  using Move = int;
  int width;
  int height;
  int prize = 1;
  std::uint64_t* steps = nullptr;

  int players() const { return 1; }
  riposte::Player to_move(const State&) const { return 0; }
  auto moves(const State&) const { return std::views::iota(0, 5); }
  State next(const State& s, Move m) const {
    if (steps != nullptr) ++*steps;
    return {std::clamp(s.x + (m == 3) - (m == 1), 0, width - 1),
            std::clamp(s.y + (m == 4) - (m == 2), 0, height - 1)};
  }
  bool is_over(const State& s) const { return s.x == width - 1 && s.y == height - 1; }
  int score(const State& s, riposte::Player) const { return is_over(s) || prize < 0 ? prize : 0; }
  std::uint64_t key(const State& s) const { return static_cast<unsigned>(s.x * height + s.y); }
};

struct BoundedRoom : Room {
  riposte::Bounds<int> score_bounds(const State&, riposte::Player) const {
    return {prize - 2, prize};
  }
};

/// Players take turns for ever, but player 0 wins by playing 1 twice in a row. A repetition rule
/// also draws the game at ply `last`.
struct Duel {
  struct State {
    int ply = 0;
    int streak = 0;
    std::uint64_t scenery = 0;
  };
  using Move = int;
  int needed = 2;
  int last = 100;

  riposte::Player to_move(const State& s) const { return s.ply % 2; }
  auto moves(const State&) const { return std::views::iota(0, 3); }
  State next(const State& s, Move m) const {
    const int streak = s.ply % 2 == 1 ? s.streak : (m == 1) * (s.streak + 1);
    return {s.ply + 1, streak, (s.scenery * 3 + static_cast<unsigned>(m)) % 1'000'000'007};
  }
  bool is_over(const State& s) const { return s.streak == needed; }
  int score(const State& s, riposte::Player p) const { return is_over(s) ? 1 - 2 * p : 0; }
  riposte::Bounds<int> score_bounds(const State&, riposte::Player) const { return {-1, 1}; }
  std::uint64_t key(const State& s) const {
    return s.scenery << 8U | static_cast<unsigned>(s.streak * 2 + s.ply % 2);
  }
};

struct DuelWithDraws : Duel {
  bool is_repetition(const State& s) const { return s.ply >= last; }
};

/// Each reading is a millisecond later.
int readings = 0;
riposte::Seconds ticking_clock() { return ++readings * 1ms; }

}  // namespace

TEST_CASE("a win of any length has its true distance, and a line that gets there") {
  const Room room{5002, 1};
  const auto found = riposte::Engine{room}.solve({});
  CHECK(found.distance == 5001);
  CHECK(found.line == std::vector<int>(5001, 3));
  CHECK(riposte::Engine{games::Corridor{100'000}}.solve(0).distance == 100'000);
}

TEST_CASE("a warm table does not bend a distance past the longest line") {
  riposte::Engine engine{games::Corridor{6000}};
  for (const int start : {3000, 0}) CHECK(engine.solve(start).distance == 6000 - start);
}

TEST_CASE("solve has one budget, honours it and reports it") {
  std::uint64_t steps = 0;
  riposte::Engine engine{Room{40, 50, 1, &steps}};
  const auto found = engine.solve({});
  CHECK(found.distance == 88);
  CHECK(found.stats.expanded == steps);
  // Five moves from each position, and little more.
  CHECK(steps < 11'000);
  steps = 0;
  CHECK(fails_with("limit", [&] { return engine.solve({}, {.nodes = 9000}); }));
  CHECK(steps <= 9000);
}

TEST_CASE("solve sees the clock while it works back from the ends") {
  riposte::Engine engine{Room{100, 200}};
  readings = 0;
  CHECK(engine.solve({}, {.time = 1000s, .clock = ticking_clock}).distance == 298);
  const auto too_short = (readings - 5) * 1ms;
  CHECK(fails_with("limit",
                   [&] { return engine.solve({}, {.time = too_short, .clock = ticking_clock}); }));
}

TEST_CASE("the positions of a game with cycles must fit in .memory_mb") {
  CHECK(fails_with(".memory_mb",
                   [] { return riposte::Engine{Room{200, 200}, {.memory_mb = 1}}.solve({}); }));
  CHECK(riposte::Engine{Room{200, 200}, {.memory_mb = 4}}.solve({}).distance == 398);
}

TEST_CASE("endless play scores 0, even where score_bounds leave that out") {
  riposte::Engine engine{BoundedRoom{{2, 1, -3}}};
  const auto solved = engine.solve({});
  CHECK(solved.value == 0);
  CHECK(solved.move == 0);
  CHECK_FALSE(engine.search({}, {.depth = 30}).proven);
}

TEST_CASE("a quick win is proven in a game that is far too large to list") {
  const auto found = riposte::best_move(DuelWithDraws{}, {});
  CHECK(found.proven);
  CHECK(found.depth == 3);
  for (const auto& solved : {riposte::Engine{DuelWithDraws{}}.solve({}),
                             riposte::Engine{Duel{}, {.memory_mb = 1}}.solve({})}) {
    CHECK(solved.distance == 3);
    CHECK(solved.move == 1);
  }
}

TEST_CASE("a win that was found on one path is not claimed on another") {
  riposte::Engine engine{DuelWithDraws{{.needed = 4}}};
  CHECK(engine.search({}, {.depth = 7}).distance == 7);
  for (const auto& found : {engine.search({.ply = 96}, {.depth = 7}), engine.solve({.ply = 96})}) {
    CHECK(found.value == 0);
    CHECK_FALSE(found.distance.has_value());
    CHECK(found.line.size() == 4);
  }
}

TEST_CASE("cycles and long lines are solved on a small stack") {
  for (const int threads : {1, 2}) {
    const auto distance = [&](const auto& game) {
      return on_small_stack(
          [&] { return riposte::Engine{game, {.threads = threads}}.solve({}).distance; });
    };
    CHECK(distance(Room{16, 8}) == 22);
    CHECK(distance(games::Corridor{3000}) == 3000);
  }
}

TEST_CASE("a state of megabytes is searched on a small stack") {
  using Game = games::HeavyNim<2 << 20>;
  const auto state = std::make_unique<Game::State>();
  state->stones = 7;
  CHECK(on_small_stack([&] { return riposte::Engine{Game{}}.search(*state, {.depth = 7}).move; }) ==
        1);
  CHECK(on_small_stack([&] { return riposte::Engine{Game{}}.solve(*state).distance; }) == 5);
}

TEST_CASE("a search of large states goes as deep as its budget allows") {
  using Game = games::HeavyNim<256 << 10>;
  const auto state = std::make_unique<Game::State>();
  state->stones = 100;
  riposte::Engine engine{Game{}, {.threads = 2}};
  CHECK(engine.search(*state, {.nodes = 12'000}).depth > 12);
}

TEST_CASE("a line that is too deep ends a search with the depths that it has finished") {
  struct Pit : games::Corridor {
    int depth_cost(int s) const { return s < 5 ? 1 : 0; }
  };
  const Pit game{{-1}};
  CHECK(riposte::best_move(game, 0, {.selective = false}).depth == 5);
  CHECK(riposte::best_move(game, 0).depth > 0);
  CHECK(fails_with("4000 moves", [&] { return riposte::best_move(game, 0, {.depth = 6}); }));
}
