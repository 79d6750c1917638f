#pragma once

#include <cstdint>
#include <utility>

#include <riposte/core/move_list.hpp>
#include <riposte/core/types.hpp>

#include "gridworld/game.hpp"

namespace gridworld {

enum class EnemyKind : std::uint8_t { random, attack };

using Odds = riposte::MoveList<riposte::Outcome<Action>, action_count>;

/// How likely an enemy in the cell `enemy` is to take each action, with the agent in `agent`.
[[nodiscard]] inline Odds enemy_odds(const Maze& maze, EnemyKind kind, Cell enemy, Cell agent) {
  const Actions all = maze.actions(enemy);
  const unsigned toward = (row_of(agent) <= row_of(enemy) ? bit_of(Action::up) : 0) |
                          (row_of(agent) >= row_of(enemy) ? bit_of(Action::down) : 0) |
                          (column_of(agent) <= column_of(enemy) ? bit_of(Action::left) : 0) |
                          (column_of(agent) >= column_of(enemy) ? bit_of(Action::right) : 0);
  const Actions directed{kind == EnemyKind::attack ? all.mask() & toward : 0};
  const double aimless = directed.empty() ? 1 : 0.2;
  const double for_any = aimless / static_cast<double>(all.size());
  const double for_directed =
      directed.empty() ? 0 : for_any + (1 - aimless) / static_cast<double>(directed.size());
  Odds odds;
  for (const Action action : all) {
    odds.push_back({action, (directed.mask() & bit_of(action)) != 0 ? for_directed : for_any});
  }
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
