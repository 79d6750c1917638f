#include <array>

#include <riposte/riposte.hpp>

namespace {

/// Add 1 or 2. Whoever reaches 4 wins.
struct Race {
  struct State {
    int total;
    riposte::Player turn;
  };
  using Move = int;

  riposte::Player to_move(const State& s) const { return s.turn; }
  std::array<Move, 2> moves(const State&) const { return {2, 1}; }
  State next(const State& s, Move step) const { return {s.total + step, 1 - s.turn}; }
  bool is_over(const State& s) const { return s.total >= 4; }
  int score(const State& s, riposte::Player p) const { return is_over(s) && p != s.turn ? 1 : 0; }
};

}  // namespace

int main() { return riposte::alpha_beta(Race{}, {0, 0}).move == 1 ? 0 : 1; }
