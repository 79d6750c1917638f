#include <algorithm>
#include <iostream>
#include <ranges>

#include <riposte/riposte.hpp>

// Take one to three stones. Whoever takes the last one wins.
struct Nim {
  struct State {
    int stones;
    riposte::Player turn;
  };
  using Move = int;

  riposte::Player to_move(const State& s) const { return s.turn; }
  auto moves(const State& s) const { return std::views::iota(1, std::min(s.stones, 3) + 1); }
  State next(const State& s, Move take) const { return {s.stones - take, 1 - s.turn}; }
  bool is_over(const State& s) const { return s.stones == 0; }
  int score(const State& s, riposte::Player p) const {
    if (!is_over(s)) return 0;
    return s.turn == p ? -1 : 1;
  }
};
static_assert(riposte::GameConcept<Nim>);

int main() {
  const Nim::State start{.stones = 21, .turn = 0};
  const auto report = [](const char* search, const auto& result) {
    std::cout << search << " takes " << *result.move << ", value " << result.value
              << ", nTimesExpanded " << result.stats.expanded << '\n';
  };
  report("minimax", riposte::minimax(Nim{}, start, {.depth = 21}));
  report("alpha_beta", riposte::alpha_beta(Nim{}, start, {.depth = 21}));
}
