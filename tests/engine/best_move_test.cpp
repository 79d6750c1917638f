// Which search `best_move` leaves a game to.

#include <doctest/doctest.h>

#include <chrono>
#include <cstdint>
#include <ranges>

#include <riposte/engine/best_move.hpp>

namespace {

using namespace std::chrono_literals;

/// The players take turns to name a digit, and the larger sum wins. Only the end shows that.
struct Digits {
  struct State {
    int left;
    int lead = 0;
  };
  using Move = int;

  bool shows_lead = false;

  riposte::Player to_move(const State& s) const { return s.left % 2; }
  auto moves(const State&) const { return std::views::iota(0, 10); }
  State next(const State& s, Move m) const {
    return {s.left - 1, s.lead + (to_move(s) == 0 ? m : -m)};
  }
  bool is_over(const State& s) const { return s.left == 0; }
  int score(const State& s, riposte::Player p) const {
    const int lead = p == 0 ? s.lead : -s.lead;
    if (shows_lead) return lead;
    return is_over(s) ? (lead > 0) - (lead < 0) : 0;
  }
};

/// The second of two bets wins twice as often, by a die that can only be thrown.
struct Bet {
  struct State {
    int bet = -1;
    int face = -1;
  };
  using Move = int;

  riposte::Player to_move(const State& s) const { return s.bet < 0 ? 0 : riposte::chance; }
  auto moves(const State&) const { return std::views::iota(0, 2); }
  Move random_outcome(const State&, riposte::Rng& rng) const { return rng.below(3); }
  State next(const State& s, Move m) const { return s.bet < 0 ? State{m} : State{s.bet, m}; }
  bool is_over(const State& s) const { return s.face >= 0; }
  int score(const State& s, riposte::Player) const { return is_over(s) && s.face <= s.bet ? 1 : 0; }
};

riposte::Seconds now{};
riposte::Seconds ticking_clock() { return now += 100us; }

}  // namespace

TEST_CASE("without an estimate, best_move plays by playouts") {
  constexpr std::int64_t nodes = 300'000;
  CHECK(riposte::Engine{Digits{}}.search({20}, {.nodes = nodes}).move == 0);
  const auto found = riposte::best_move(Digits{}, {20}, {.nodes = nodes});
  CHECK(found.move >= 7);
  CHECK(found.line.front() == found.move);
  CHECK_FALSE(found.proven);
  CHECK(found.stats.expanded <= nodes);
  CHECK(found.stats.expanded > nodes * 9 / 10);
}

TEST_CASE("the engine and the playouts share one limit of time") {
  for (const auto& limits : {riposte::EngineLimits{.time = 100ms, .clock = ticking_clock},
                             {.clock = ticking_clock, .game_clock = {.left = 2520ms}}}) {
    const riposte::Seconds start = now;
    CHECK(riposte::best_move(Digits{}, {20}, limits).move.has_value());
    CHECK(now - start >= 99ms);
    CHECK(now - start <= 102ms);
  }
}

TEST_CASE("best_move leaves to the engine what it can solve, estimate or is asked exactly") {
  const auto small = riposte::best_move(Digits{}, {4}, {.nodes = 300'000});
  CHECK(small.proven);
  CHECK(small.move == 9);
  CHECK(riposte::best_move(Digits{true}, {20}, {.nodes = 2000}).move == 9);
  CHECK(riposte::best_move(Digits{}, {20}, {.depth = 3, .nodes = 300'000}).move == 0);
  CHECK(riposte::best_move(Digits{}, {20}, {.nodes = 2000, .selective = false}).move == 0);
}

TEST_CASE("best_move takes chance whose outcomes are not listed") {
  CHECK(riposte::best_move(Bet{}, {}, {.nodes = 2000}).move == 1);
}
