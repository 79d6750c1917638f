#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include <riposte/core/random.hpp>

#include "gridworld/flood.hpp"
#include "gridworld/game.hpp"
#include "gridworld/memo.hpp"

namespace gridworld {

/// What a route gathers, and how long it takes.
struct Haul {
  int points = 0;
  int steps = 0;
};

/// The route that always goes to the nearest item. One step along it leaves the same route, one
/// step shorter, so an agent that looks for the best haul always has a way forward.
class Route {
 public:
  explicit Route(const Maze& maze) : maze_(&maze), flood_(maze) {}

  /// In a large maze a route covers only the next stretch of items, so that its cost stays
  /// bounded. All the states of one search must end theirs at the same count to be comparable.
  void aim(const State& root) {
    const int items = root.items.count();
    if (items <= stretch_end_ + shortest_stretch / 2 || !aimed_) {
      const int stretch = std::max(items * cells_covered / maze_->open_cells(), shortest_stretch);
      stretch_end_ = std::max(items - stretch, 0);
      aimed_ = true;
    }
  }

  [[nodiscard]] Haul haul(const State& state) {
    return memo_.recall(key(state.agent, state.items), [&] {
      left_ = state.items;
      return follow(state.agent);
    });
  }

 private:
  static constexpr int cells_covered = 1024;
  static constexpr int shortest_stretch = 32;

  [[nodiscard]] std::uint64_t key(Cell at, const Items& items) const {
    const auto end = static_cast<std::uint64_t>(stretch_end_);
    return items.hash() ^ riposte::mix(end << 32U | at);
  }

  [[nodiscard, gnu::noinline]] Haul follow(Cell at) {
    Haul haul;
    while (left_.count() > stretch_end_ && left_.food() > 0) {
      const std::optional<Arrival> next = next_item(at);
      if (!next) break;
      at = next->cell;
      haul.points += left_.points(maze_->tile(at));
      haul.steps += next->steps;
      left_.take(at, maze_->tile(at));
      // Routes from nearby states often meet again after a long leg.
      if (next->steps > 2) {
        const Haul rest = memo_.recall(key(at, left_), [&] { return follow(at); });
        return {haul.points + rest.points, haul.steps + rest.steps};
      }
    }
    return haul;
  }

  /// The last food ends the game, so cloaks go first if there is a way around it.
  [[nodiscard]] std::optional<Arrival> next_item(Cell from) {
    if (left_.food() == 1 && left_.count() > 1) {
      if (const auto cloak = nearest(from, Flood::Next::turn_back)) return cloak;
    }
    return nearest(from, Flood::Next::stop);
  }

  [[nodiscard]] std::optional<Arrival> nearest(Cell from, Flood::Next at_food) {
    return flood_.walk(from, [&](Arrival at) {
      if (!left_.has(at.cell)) return Flood::Next::go_on;
      return maze_->tile(at.cell) == Tile::food ? at_food : Flood::Next::stop;
    });
  }

  const Maze* maze_;
  Flood flood_;
  Memo<Haul> memo_;
  Items left_;
  /// The number of items left on the board when a route ends.
  int stretch_end_ = 0;
  bool aimed_ = false;
};

}  // namespace gridworld
