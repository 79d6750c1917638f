#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "gridworld/maze.hpp"

namespace gridworld {

/// A cell, and the steps that it takes to get there.
struct Arrival {
  Cell cell;
  int steps;
};

/// Breadth-first walks through a maze. Each costs only the cells that it visits.
class Flood {
 public:
  enum class Next : std::uint8_t { go_on, turn_back, stop };

  explicit Flood(const Maze& maze)
      : maze_(&maze),
        last_walk_(maze.size()),
        queue_(static_cast<std::size_t>(maze.open_cells())) {}

  /// Calls `visit(Arrival)` on `start` and the cells around it, nearest first. Returns the one at
  /// which `visit` said to stop.
  template <class Visit>
  std::optional<Arrival> walk(Cell start, const Visit& visit) {
    const std::uint64_t walk = ++walks_;
    last_walk_[start] = walk;
    queue_[0] = {start, 0};
    const Next first = visit(queue_[0]);
    if (first == Next::stop) return queue_[0];
    for (std::size_t head = 0, tail = first == Next::go_on ? 1 : 0; head < tail; ++head) {
      const Arrival from = queue_[head];
      for (const Action action : maze_->exits(from.cell)) {
        const Arrival to{step(from.cell, action), from.steps + 1};
        if (last_walk_[to.cell] == walk) continue;
        last_walk_[to.cell] = walk;
        const Next next = visit(to);
        if (next == Next::stop) return to;
        if (next == Next::go_on) queue_[tail++] = to;
      }
    }
    return std::nullopt;
  }

 private:
  const Maze* maze_;
  std::vector<std::uint64_t> last_walk_;
  std::vector<Arrival> queue_;
  std::uint64_t walks_ = 0;
};

}  // namespace gridworld
