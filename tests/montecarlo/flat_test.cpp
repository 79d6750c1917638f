#include <doctest/doctest.h>

#include <ranges>

#include <riposte/montecarlo/flat.hpp>

namespace {

/// Of 400 moves, the last 200 win after one reply.
struct LateWinners {
  struct State {
    int moves = 0;
    bool wins = false;
  };
  using Move = int;

  riposte::Player to_move(const State& s) const { return s.moves % 2; }
  auto moves(const State& s) const { return std::views::iota(0, s.moves == 0 ? 400 : 1); }
  State next(const State& s, Move move) const { return {s.moves + 1, s.wins || move >= 200}; }
  bool is_over(const State& s) const { return s.moves == 2; }
  int score(const State& s, riposte::Player p) const {
    if (!is_over(s)) return 0;
    return s.wins == (p == 0) ? 1 : -1;
  }
};

}  // namespace

TEST_CASE("flat_monte_carlo finds a winner among more moves than its budget can try") {
  for (int seed = 0; seed < 20; ++seed) {
    CHECK(riposte::flat_monte_carlo(LateWinners{}, {}, {.iterations = 200, .seed = seed}).move >=
          200);
    CHECK(riposte::flat_monte_carlo(LateWinners{}, {}, {.seed = seed, .nodes = 60}).move >= 200);
  }
}
