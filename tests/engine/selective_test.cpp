// The search against the clock: what it may guess, and how it spends its time.

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <utility>
#include <vector>

#include <riposte/engine/engine.hpp>
#include <riposte/search/alpha_beta.hpp>

#include "support/errors.hpp"

namespace {

using namespace std::chrono_literals;
using riposte::detail::engine::Heuristics;

/// Each move adds a few points to its player's lead, for ever. Some positions have one move, and
/// some are threats.
struct Race {
  struct State {
    std::uint64_t place = 1;
    int lead = 0;
    riposte::Player turn = 0;
  };
  using Move = int;
  static constexpr Move pass = 8;

  riposte::Player to_move(const State& s) const { return s.turn; }
  auto moves(const State& s) const { return std::views::iota(0, s.place % 11 == 0 ? 1 : pass); }
  State next(const State& s, Move m) const {
    const std::uint64_t place = riposte::mix(s.place + static_cast<unsigned>(m)) % 5000;
    const int gain = m == pass ? 0 : static_cast<int>(place % 9);
    return {place, s.lead + (s.turn == 0 ? gain : -gain), 1 - s.turn};
  }
  bool is_over(const State&) const { return false; }
  int score(const State& s, riposte::Player p) const { return p == 0 ? s.lead : -s.lead; }
  std::uint64_t key(const State& s) const {
    return s.place << 32U | static_cast<std::uint32_t>(s.lead * 2 + s.turn);
  }
  int priority(const State&, Move m) const { return m == 0 ? 1 : 0; }
  bool is_noisy(const State&, Move m) const { return m == 0; }
  bool is_threatened(const State& s) const { return s.place % 13 == 0; }
  std::optional<Move> null_move(const State&) const { return pass; }
};

/// Time that passes only when it is read.
riposte::Seconds now{};
riposte::Seconds ticking_clock() { return now += 20us; }

/// The time that a search takes on that clock.
riposte::Seconds time_taken(riposte::Engine<Race>& engine, const Race::State& state,
                            riposte::GameClock clock) {
  const riposte::Seconds start = now;
  const auto found = engine.search(state, {.clock = ticking_clock, .game_clock = clock});
  CHECK(found.move.has_value());
  return now - start;
}

}  // namespace

TEST_CASE("a search is selective unless a depth is named") {
  const auto exact = riposte::Engine{Race{}}.search({}, {.nodes = 20'000, .selective = false});
  CHECK(exact.value == riposte::alpha_beta(Race{}, {}, {.depth = exact.depth}).value);
  CHECK(riposte::Engine{Race{}}.search({}, {.depth = 100, .nodes = 20'000}).depth == exact.depth);
  const auto usual = riposte::Engine{Race{}}.search({}, {.nodes = 20'000});
  CHECK(usual.line ==
        riposte::Engine{Race{}}.search({}, {.nodes = 20'000, .selective = true}).line);
  CHECK(std::pair(usual.value, usual.line) != std::pair(exact.value, exact.line));
}

TEST_CASE("what a selective search leaves in the table changes no exact value") {
  riposte::Engine engine{Race{}};
  CHECK_FALSE(engine.search({}, {.nodes = 20'000}).proven);
  for (int depth = 1; depth < 7; ++depth) {
    CHECK(engine.search({}, {.depth = depth}).value ==
          riposte::alpha_beta(Race{}, {}, {.depth = depth}).value);
  }
}

TEST_CASE("each heuristic can be switched off") {
  const auto trace = [](bool Heuristics::* heuristic) {
    riposte::Engine engine{Race{}};
    if (heuristic != nullptr) riposte::detail::engine::Switchboard::of(engine).*heuristic = false;
    std::vector<std::uint64_t> seen;
    for (std::uint64_t place = 1; place < 20; ++place) {
      const auto note = [&](const auto& so_far) { seen.push_back(so_far.stats.expanded); };
      seen.push_back(
          static_cast<std::uint64_t>(*engine.search({place}, {.nodes = 2000}, note).move));
    }
    return seen;
  };
  const auto usual = trace(nullptr);
  int count = 0;
  for (const auto heuristic :
       {&Heuristics::deeper_entries, &Heuristics::aspiration, &Heuristics::reductions,
        &Heuristics::continuation_history, &Heuristics::late_move_pruning,
        &Heuristics::reverse_futility, &Heuristics::futility, &Heuristics::null_move}) {
    ++count;
    CAPTURE(count);
    CHECK(trace(heuristic) != usual);
  }
}

TEST_CASE("a better move is taken from a depth that is not finished") {
  using Result = riposte::Engine<Race>::Result;
  int taken = 0;
  for (std::uint64_t place = 1; place < 80; ++place) {
    std::vector<Result> depths;
    const auto note = [&](const Result& so_far) { depths.push_back(so_far); };
    CHECK_FALSE(riposte::Engine{Race{}}.search({place}, {.nodes = 1500}, note).proven);
    for (std::size_t next = 1; next < depths.size(); ++next) {
      if (depths[next].move == depths[next - 1].move) continue;
      const riposte::EngineLimits too_few{.nodes = depths[next].stats.expanded - 1};
      const auto found = riposte::Engine{Race{}}.search({place}, too_few);
      taken += found.depth == depths[next - 1].depth && found.move == depths[next].move ? 1 : 0;
      riposte::Engine plain{Race{}};
      riposte::detail::engine::Switchboard::of(plain).unfinished_depth = false;
      const auto kept = plain.search({place}, too_few);
      CHECK(kept.move == depths[static_cast<std::size_t>(kept.depth - 1)].move);
    }
  }
  CHECK(taken > 0);
}

TEST_CASE("a search of the position that was pondered starts from its depth") {
  riposte::Engine engine{Race{}};
  const auto pondered = engine.search({}, {.nodes = 20'000});
  std::vector<int> depths;
  const auto note = [&](const auto& so_far) { depths.push_back(so_far.depth); };
  CHECK(engine.search({}, {.nodes = 0}).move == pondered.move);
  CHECK(engine.search({}, {.nodes = 20'000}, note).depth >= pondered.depth);
  CHECK(depths.front() == pondered.depth);
  engine.clear();
  CHECK(engine.search({}, {.nodes = 20'000}).line == pondered.line);
}

TEST_CASE("the best k moves cost no more than k searches") {
  const auto one = riposte::Engine{Race{}}.search({}, {.depth = 7});
  const auto three = riposte::Engine{Race{}}.search({}, {.depth = 7, .best_moves = 3});
  REQUIRE(three.variations.size() == 3);
  CHECK(three.variations.front().line == three.line);
  CHECK(three.value == one.value);
  CHECK(three.stats.expanded <= 3 * one.stats.expanded);
  const auto guessed = riposte::Engine{Race{}}.search({}, {.nodes = 20'000, .best_moves = 20});
  CHECK(guessed.variations.size() == 8);
  CHECK(std::ranges::is_sorted(guessed.variations, {}, [](const auto& own) { return -own.value; }));
}

TEST_CASE("a game clock never runs out, and is not left unused") {
  for (const auto increment : {0ms, 2ms}) {
    riposte::Engine engine{Race{}};
    riposte::GameClock clock{.left = 100ms, .increment = increment};
    for (std::uint64_t place = 1; place <= 60; ++place) {
      clock.left -= time_taken(engine, {place}, clock);
      REQUIRE(clock.left > 0s);
      clock.left += increment;
    }
    CHECK(clock.left < (increment == 0ms ? 50ms : 100ms));
  }
}

TEST_CASE("a forced move takes almost none of the clock, and the last before a control more") {
  riposte::Engine engine{Race{}};
  CHECK(time_taken(engine, {11}, {.left = 100s}) < 1ms);
  const auto usual = time_taken(engine, {1}, {.left = 40ms});
  const auto last = time_taken(engine, {2}, {.left = 40ms, .moves_to_go = 1});
  CHECK(last > 2 * usual);
  CHECK(last < 40ms);
  CHECK(games::fails_with(".game_clock", [&] { return time_taken(engine, {}, {.left = -1s}); }));
}
