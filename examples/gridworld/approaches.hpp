#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "gridworld/enemies.hpp"
#include "gridworld/flood.hpp"

namespace gridworld {

/// How many moves ahead NOVEL looks for danger.
inline constexpr int danger_horizon = 6;

/// For the cells around one target: how likely an enemy that starts there is to reach it in time,
/// if the target is where it sees the agent.
class Approaches {
 public:
  Approaches(const Maze& maze, Flood& flood, EnemyKind kind, Cell target) : target_(target) {
    flood.walk(target, [&](Arrival at) {
      index_[place(at.cell)] = static_cast<std::uint8_t>(origins_.size());
      origins_.push_back({.at = at});
      return at.steps < reach ? Flood::Next::go_on : Flood::Next::turn_back;
    });
    const auto target_origin = origins_.begin() + 1;
    target_origin->chances.fill(1);
    for (int moves = 1; moves <= reach; ++moves) {
      for (auto from = target_origin + 1; from != origins_.end() && from->at.steps <= moves;
           ++from) {
        for (const auto& [action, probability] : enemy_odds(maze, kind, from->at.cell, target)) {
          from->chances[static_cast<std::size_t>(moves)] +=
              static_cast<float>(probability) * chance(step(from->at.cell, action), moves - 1);
        }
      }
    }
  }

  [[nodiscard]] Cell target() const { return target_; }

  /// That the enemy is there within `moves`, which is at most one past the horizon.
  [[nodiscard]] float chance(Cell from, int moves) const {
    return origin(from).chances[static_cast<std::size_t>(moves)];
  }

  /// The distance, or -1 if it is out of reach.
  [[nodiscard]] int steps(Cell from) const { return origin(from).at.steps; }

 private:
  static constexpr int reach = danger_horizon + 1;
  static constexpr std::size_t side = 2 * reach + 1;
  static_assert(side * side < 256, "an index is one byte");

  struct Origin {
    Arrival at{0, -1};
    std::array<float, reach + 1> chances{};
  };

  [[nodiscard]] std::size_t place(Cell cell) const {
    const auto row = static_cast<Cell>(row_of(cell) - row_of(target_) + reach);
    const auto column = static_cast<Cell>(column_of(cell) - column_of(target_) + reach);
    return row < side && column < side ? row * side + column : side * side;
  }

  [[nodiscard]] const Origin& origin(Cell cell) const { return origins_[index_[place(cell)]]; }

  Cell target_;
  std::array<std::uint8_t, side * side + 1> index_{};
  /// Nearest first, after one that stands for all the cells out of reach.
  std::vector<Origin> origins_{Origin{}};
};

}  // namespace gridworld
