#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "gridworld/enemies.hpp"

namespace gridworld {

/// Where the enemies may be after each step of a path that the agent takes: the expected number of
/// them in each cell. Given the path they move independently, so one cloud serves for all.
class Cloud {
 public:
  /// What the agent does in one step.
  struct Step {
    Cell to;
    /// Whether it can be caught as it arrives, and as the enemies move.
    bool exposed_arriving;
    bool exposed_waiting;
    /// Whether the enemies head for it.
    bool hunted;
  };

  Cloud(std::span<const Cell> enemies, Cell agent) {
    for (const Cell enemy : enemies) {
      if (manhattan(enemy, agent) <= reach) traces_.push_back({enemy, 1});
    }
    ends_.push_back(traces_.size());
  }

  /// Moves the enemies on, forgetting cells with under `least` of one. Returns the expected number
  /// that catch the agent.
  float advance(const Maze& maze, Step agent, float least) {
    const std::size_t first = ends_[ends_.size() - 2];
    const std::size_t last = ends_.back();
    traces_.resize(std::max(traces_.size(), last + (last - first) * action_count));
    const std::span<const Trace> before{traces_.data() + first, last - first};

    float catches = 0;
    for (const auto [cell, enemies] : before) {
      if (cell == agent.to && agent.exposed_arriving) {
        catches += enemies;
        continue;
      }
      const auto& odds =
          odds_table[maze.exits(cell).mask()][agent.hunted ? toward(cell, agent.to) : 0];
      for (std::size_t action = 0; action < action_count; ++action) {
        arrivals_[place(cell, action)] += enemies * odds[action];
      }
    }
    if (agent.exposed_waiting) catches += std::exchange(arrivals_[place(agent.to)], 0.0F);

    // Every neighbour is written and only some are kept, which is faster than a branch on each.
    std::size_t end = last;
    for (const Trace from : before) {
      const float enough = manhattan(from.cell, agent.to) <= reach ? least : 2 * max_enemies;
      for (std::size_t action = 0; action < action_count; ++action) {
        const float enemies = std::exchange(arrivals_[place(from.cell, action)], 0.0F);
        traces_[end] = {step(from.cell, static_cast<Action>(action)), enemies};
        end += enemies > enough ? 1 : 0;
      }
    }
    ends_.push_back(end);
    return catches;
  }

  /// Takes back the latest `advance`.
  void retreat() { ends_.pop_back(); }

 private:
  /// `arrivals_` is a square of this side that wraps around. Enemies further than `reach` from the
  /// agent are forgotten, so no two cells in use share a place in it.
  static constexpr int side = 64;
  static constexpr int reach = side / 2 - 4;

  struct Trace {
    Cell cell;
    float enemies;
  };

  /// By a cell's exits, then by the directions favoured, then by action.
  static constexpr auto odds_table = [] {
    constexpr unsigned masks = bit_of(Action::stay);
    std::array<std::array<std::array<float, action_count>, masks>, masks> table{};
    for (unsigned exits = 0; exits < masks; ++exits) {
      const Actions all{exits | bit_of(Action::stay)};
      for (unsigned aim = 0; aim < masks; ++aim) {
        for (const Action action : all) {
          table[exits][aim][static_cast<std::size_t>(action)] =
              static_cast<float>(odds_of(action, all, aim));
        }
      }
    }
    return table;
  }();

  [[nodiscard]] static std::size_t place(Cell cell, std::size_t action = action_count - 1) {
    constexpr std::array<int, action_count> offsets{-side, side, -1, 1, 0};
    return static_cast<std::size_t>(row_of(cell) * side + column_of(cell) + offsets[action]) %
           (std::size_t{side} * side);
  }

  /// The cloud after each step, one after the other, and where each ends.
  std::vector<Trace> traces_;
  std::vector<std::size_t> ends_{0};
  /// All zero between steps.
  std::vector<float> arrivals_ = std::vector<float>(std::size_t{side} * side);
};

}  // namespace gridworld
