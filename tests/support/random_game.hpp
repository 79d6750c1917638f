#pragma once

#include <algorithm>
#include <cstdint>
#include <ranges>

#include <riposte/core/move_list.hpp>
#include <riposte/core/random.hpp>
#include <riposte/core/types.hpp>

namespace games {

/// A game drawn from a seed. Its positions are numbers, and lines of different lengths meet in
/// them. Turns come in any order, and scores are few, so that ties are common.
template <class Score>
struct RandomGame {
  using State = int;
  using Move = int;
  static constexpr int best_score = 4;

  std::uint64_t seed = 0;
  int size = 40;
  /// Of every 100 positions.
  int dice = 0;
  /// Of every 100 moves. Without any, there is no cycle.
  int moves_back = 0;
  /// How far a move may go. The further, the fewer lines meet.
  int stride = 6;

  int draw(State s, int purpose, int n) const {
    return riposte::Rng(seed,
                        static_cast<std::uint64_t>(s) * 64 + static_cast<std::uint64_t>(purpose))
        .below(n);
  }

  int players() const { return 2 + draw(0, 0, 3); }
  int team(riposte::Player p) const { return players() == 4 ? p % 2 : p; }
  riposte::Player to_move(State s) const {
    return draw(s, 1, 100) < dice ? riposte::chance : draw(s, 2, players());
  }
  auto moves(State s) const { return std::views::iota(0, 1 + draw(s, 3, 4)); }
  State next(State s, Move m) const {
    if (draw(s, 10 + m, 100) < moves_back) return std::max(0, s - draw(s, 20 + m, 5));
    return s + 1 + draw(s, 20 + m, stride);
  }
  bool is_over(State s) const { return s >= size || (s > 0 && draw(s, 4, 10) == 0); }
  Score score(State s, riposte::Player p) const {
    return static_cast<Score>(draw(s, 30 + team(p), 2 * best_score + 1) - best_score);
  }
  /// Some moves are free, but never in a game with cycles.
  int depth_cost(State s) const {
    if (moves_back > 0) return 1;
    return to_move(s) == riposte::chance || draw(s, 5, 6) == 0 ? 0 : 1;
  }
};

/// Adds what an engine can use, including a priority that is no help.
template <class Score>
struct InformedGame : RandomGame<Score> {
  std::uint64_t key(int s) const { return static_cast<std::uint64_t>(s); }
  int priority(int s, int m) const { return this->draw(s, 40 + m, 3) - 1; }
  riposte::Bounds<Score> score_bounds(int, riposte::Player) const {
    return {-RandomGame<Score>::best_score, RandomGame<Score>::best_score};
  }
};

/// Lists the outcomes of `Base`'s chance states. Some have no chance at all.
template <class Base>
struct WithDice : Base {
  riposte::MoveList<riposte::Outcome<int>, 4> outcomes(int s) const {
    const auto weight = [&](int m) { return this->draw(s, 50 + m, 4) + (m == 0 ? 1 : 0); };
    double total = 0;
    for (const int m : this->moves(s)) total += weight(m);
    riposte::MoveList<riposte::Outcome<int>, 4> list;
    for (const int m : this->moves(s)) list.push_back({m, weight(m) / total});
    return list;
  }
};

}  // namespace games
