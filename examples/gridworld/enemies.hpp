#pragma once

#include <cstdint>
#include <utility>

#include <riposte/core/move_list.hpp>
#include <riposte/core/types.hpp>

#include "gridworld/game.hpp"

namespace gridworld {

enum class EnemyKind : std::uint8_t { random, attack };

/// The directions that count as towards the agent, as a mask of actions.
[[nodiscard]] constexpr unsigned toward(Cell enemy, Cell agent) {
  return (row_of(agent) <= row_of(enemy) ? bit_of(Action::up) : 0) |
         (row_of(agent) >= row_of(enemy) ? bit_of(Action::down) : 0) |
         (column_of(agent) <= column_of(enemy) ? bit_of(Action::left) : 0) |
         (column_of(agent) >= column_of(enemy) ? bit_of(Action::right) : 0);
}

/// How likely an enemy is to take `action`, one of `all`, if it favours the directions in `aim`.
[[nodiscard]] constexpr double odds_of(Action action, Actions all, unsigned aim) {
  constexpr double aimless = 0.2;
  const Actions directed{all.mask() & aim};
  const auto any = static_cast<double>(all.size());
  if (directed.empty()) return 1 / any;
  if ((aim & bit_of(action)) == 0) return aimless / any;
  return aimless / any + (1 - aimless) / static_cast<double>(directed.size());
}

using Odds = riposte::MoveList<riposte::Outcome<Action>, action_count>;

/// How likely an enemy in the cell `enemy` is to take each action, with the agent in `agent`.
[[nodiscard]] inline Odds enemy_odds(const Maze& maze, EnemyKind kind, Cell enemy, Cell agent) {
  const Actions all = maze.actions(enemy);
  const unsigned aim = kind == EnemyKind::attack ? toward(enemy, agent) : 0;
  Odds odds;
  for (const Action action : all) odds.push_back({action, odds_of(action, all, aim)});
  return odds;
}

/// The game as it is really played: the enemies' moves are chance, with the odds of their kind.
class LiveGame : public Game {
 public:
  LiveGame(Game rules, EnemyKind kind) : Game(std::move(rules)), kind_(kind) {}

  [[nodiscard]] riposte::Player to_move(const State& state) const {
    return state.turn == State::agents_turn ? agent_player : riposte::chance;
  }

  /// An enemy cannot attack an agent that it does not see.
  [[nodiscard]] Odds outcomes(const State& state) const {
    return enemy_odds(maze(), state.is_visible() ? kind_ : EnemyKind::random, state.mover(),
                      state.agent);
  }

 private:
  EnemyKind kind_;
};

}  // namespace gridworld
