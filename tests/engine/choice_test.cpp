// Which move the engine names, and what it says of the others.

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <chrono>
#include <cstddef>
#include <ranges>
#include <utility>
#include <vector>

#include <riposte/engine/best_move.hpp>
#include <riposte/search/expectiminimax.hpp>

namespace {

using namespace std::chrono_literals;
using riposte::Ties;

/// A game given by its table. A move is the place that it leads to, and estimates are 0.
struct Places {
  struct Place {
    riposte::Player mover;
    std::vector<int> moves;
    int score = 0;
  };
  using State = int;
  using Move = int;
  std::vector<Place> places;

  const Place& at(State s) const { return places[static_cast<std::size_t>(s)]; }
  riposte::Player to_move(State s) const { return at(s).mover; }
  const std::vector<Move>& moves(State s) const { return at(s).moves; }
  State next(State, Move m) const { return m; }
  bool is_over(State s) const { return at(s).moves.empty(); }
  int score(State s, riposte::Player p) const { return p == 0 ? at(s).score : -at(s).score; }
};

/// Player 0 waits or steps for a cost of 1, and food is worth 10. A crumb worth 6 may lie one step
/// the other way. A second player can only pass.
struct Hunt {
  struct State {
    int at = 0;
    int score = 0;
    bool has_crumb = false;
    bool has_food = true;
    riposte::Player turn = 0;
  };
  using Move = int;
  int food;
  int seats;

  int players() const { return seats; }
  riposte::Player to_move(const State& s) const { return s.turn; }
  std::vector<Move> moves(const State& s) const {
    return s.turn == 0 ? std::vector{0, -1, 1} : std::vector{0};
  }
  State next(State s, Move step) const {
    s.at += step;
    s.score -= s.turn == 0 ? 1 : 0;
    if (s.at == food && std::exchange(s.has_food, false)) s.score += 10;
    if (s.at == -1 && std::exchange(s.has_crumb, false)) s.score += 6;
    s.turn = (s.turn + 1) % seats;
    return s;
  }
  bool is_over(const State&) const { return false; }
  int score(const State& s, riposte::Player p) const { return p == 0 ? s.score : -s.score; }
};

struct Nim {
  struct State {
    int stones;
    riposte::Player turn = 0;
  };
  using Move = int;

  riposte::Player to_move(const State& s) const { return s.turn; }
  auto moves(const State& s) const { return std::views::iota(1, std::min(s.stones, 3) + 1); }
  std::array<Move, 1> promising_moves(const State& s) const { return {std::max(s.stones % 4, 1)}; }
  State next(const State& s, Move take) const { return {s.stones - take, 1 - s.turn}; }
  bool is_over(const State& s) const { return s.stones == 0; }
  int score(const State& s, riposte::Player p) const { return is_over(s) * (s.turn == p ? -1 : 1); }
};

/// A roll of `faces` equally likely outcomes, or as many moves of an opponent, all worth `worth`.
struct Flat {
  using State = bool;
  using Move = int;
  riposte::Player mover;
  int faces;
  double worth;

  riposte::Player to_move(State) const { return mover; }
  auto moves(State) const { return std::views::iota(0, faces); }
  std::vector<riposte::Outcome<Move>> outcomes(State) const {
    return {static_cast<std::size_t>(faces), {0, 1.0 / faces}};
  }
  State next(State, Move) const { return true; }
  bool is_over(State s) const { return s; }
  double score(State, riposte::Player) const { return worth; }
};

}  // namespace

TEST_CASE("a tie that rests on the horizon is no tie with a proof") {
  const Places game{{{0, {1, 5}}, {1, {5, 2}}, {0, {3}}, {1, {4}}, {0, {}, -1}, {0, {}}}};
  for (const auto& found :
       {riposte::best_move(game, 0), riposte::best_move(game, 0, {.depth = 2, .nodes = 1000})}) {
    CHECK(found.proven);
    CHECK(found.value == 0);
    CHECK(found.line == std::vector{5});
  }
}

TEST_CASE("a win by moves that use no depth is not taken for the quickest") {
  struct Detour : Places {
    int depth_cost(int s) const { return s < 4 ? 1 : 0; }
    riposte::Bounds<int> score_bounds(int, riposte::Player) const { return {-1, 1}; }
  };
  Detour game{{{{0, {4, 1}}, {0, {2}}, {0, {3}}, {0, {}, 1}}}};
  for (int place = 4; place < 14; ++place)
    game.places.push_back({0, {place == 13 ? 3 : place + 1}});
  CHECK(riposte::best_move(game, 0, {.depth = 2}).distance == 11);
  CHECK_FALSE(riposte::best_move(game, 0, {.depth = 2}).proven);
  const auto found = riposte::best_move(game, 0);
  CHECK(found.proven);
  CHECK(found.distance == 3);
}

TEST_CASE("each move has its own value, also if promising_moves leaves it out") {
  const auto found = riposte::Engine{Nim{}}.solve({22}, {.all_moves = true});
  CHECK(found.move == 2);
  CHECK(std::ranges::equal(found.root_moves, std::array{-1, 1, -1}, {},
                           [](auto root) { return root.value; }));
}

TEST_CASE("of equal values, the one gained soonest is taken") {
  for (const int seats : {1, 2}) {
    for (int food = 1; food <= 4; ++food) {
      for (int depth = seats * (food - 1) + 1; depth <= seats * 6; ++depth) {
        CAPTURE(seats);
        CAPTURE(food);
        CAPTURE(depth);
        CHECK(riposte::Engine{Hunt{food, seats}}.search({}, {.depth = depth}).move == 1);
        CHECK(riposte::Engine{Hunt{food, seats}}.search({}, {.depth = depth, .time = 100s}).move ==
              1);
      }
      for (const int nodes : {3000, 5000, 20'000}) {
        CHECK(riposte::Engine{Hunt{food, seats}}.search({}, {.nodes = nodes}).move == 1);
      }
    }
    // After a wait the crumb would be had sooner than the food, but it is the food that counts.
    CHECK(riposte::Engine{Hunt{3, seats}}.search({.has_crumb = true}, {.depth = 4 * seats}).move ==
          1);
  }
  CHECK(riposte::Engine{Hunt{10, 1}}.search({}, {.depth = 11}).move == 1);
  CHECK(riposte::Engine{Hunt{1, 1}}.search({}, {.depth = 4, .ties = Ties::first}).move == 0);
}

TEST_CASE("with a limit of 0, the line is the move") {
  for (const auto& limits : {riposte::EngineLimits{.depth = 0}, {.time = 0s}, {.nodes = 0}}) {
    const auto found = riposte::Engine{Nim{}}.search({22}, limits);
    CHECK(found.line == std::vector{*found.move});
  }
}

TEST_CASE("an average of the largest values is that value") {
  for (const double worth : {DBL_MAX, -DBL_MAX}) {
    for (int faces = 1; faces < 30; ++faces) {
      for (const riposte::Player mover : {riposte::chance, 1}) {
        const Flat game{mover, faces, worth};
        constexpr auto uniform = riposte::Opponents::uniform;
        CHECK(riposte::Engine{game}.solve(false, {.player = 0, .opponents = uniform}).value ==
              worth);
        CHECK(riposte::expectiminimax(game, false, {.player = 0, .opponents = uniform}).value ==
              worth);
      }
    }
  }
}
