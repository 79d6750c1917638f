#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <utility>
#include <vector>

#include <riposte/core/bit_moves.hpp>

namespace gridworld {

/// The most rows, and the most columns.
inline constexpr int max_side = 512;
inline constexpr std::size_t max_enemies = 100;

/// `row * max_side + column`. A fixed stride makes every step a constant and every row a shift.
using Cell = std::uint32_t;

inline constexpr Cell nowhere = ~Cell{0};

[[nodiscard]] constexpr Cell cell_at(int row, int column) {
  return static_cast<Cell>(row * max_side + column);
}
[[nodiscard]] constexpr int row_of(Cell cell) { return static_cast<int>(cell / max_side); }
[[nodiscard]] constexpr int column_of(Cell cell) { return static_cast<int>(cell % max_side); }

/// The steps between two cells, were there no walls.
[[nodiscard]] inline int manhattan(Cell one, Cell other) {
  return std::abs(row_of(one) - row_of(other)) + std::abs(column_of(one) - column_of(other));
}

enum class Action : std::uint8_t { up, down, left, right, stay };
inline constexpr std::size_t action_count = 5;

using Actions = riposte::BitMoves<Action, unsigned>;

[[nodiscard]] constexpr unsigned bit_of(Action action) {
  return 1U << static_cast<unsigned>(action);
}

[[nodiscard]] constexpr Action opposite(Action action) {
  return action == Action::stay ? action : static_cast<Action>(static_cast<unsigned>(action) ^ 1U);
}

inline constexpr std::array<std::string_view, action_count> action_names{
    "MOVE_UP", "MOVE_DOWN", "MOVE_LEFT", "MOVE_RIGHT", "NO_MOVE"};
inline constexpr std::array<int, action_count> action_offsets{-max_side, max_side, -1, 1, 0};

[[nodiscard]] constexpr std::string_view name_of(Action action) {
  return action_names[static_cast<std::size_t>(action)];
}

[[nodiscard]] constexpr Cell step(Cell from, Action action) {
  return from + static_cast<Cell>(action_offsets[static_cast<std::size_t>(action)]);
}

enum class Tile : std::uint8_t { wall, floor, food, cloak };

/// A board as its layout file draws it.
struct Layout {
  int rows = 0;
  int columns = 0;
  /// By `Cell`.
  std::vector<Tile> tiles{};
  Cell agent = 0;
  /// In the order in which they move.
  std::vector<Cell> enemies{};

  bool operator==(const Layout&) const = default;
};

/// A layout, and the actions that its walls allow in each cell.
class Maze {
 public:
  explicit Maze(Layout layout) : layout_(std::move(layout)), exits_(layout_.tiles.size()) {
    for (int row = 0; row < layout_.rows; ++row) {
      for (int column = 0; column < layout_.columns; ++column) {
        if (!is_open(row, column)) continue;
        ++open_cells_;
        exits_[cell_at(row, column)] = static_cast<std::uint8_t>(
            (is_open(row - 1, column) ? bit_of(Action::up) : 0) |
            (is_open(row + 1, column) ? bit_of(Action::down) : 0) |
            (is_open(row, column - 1) ? bit_of(Action::left) : 0) |
            (is_open(row, column + 1) ? bit_of(Action::right) : 0) | bit_of(Action::stay));
      }
    }
  }

  [[nodiscard]] const Layout& layout() const { return layout_; }
  /// One more than the highest `Cell`.
  [[nodiscard]] std::size_t size() const { return exits_.size(); }
  [[nodiscard]] int open_cells() const { return open_cells_; }
  /// What the cell holds at the start.
  [[nodiscard]] Tile tile(Cell cell) const { return layout_.tiles[cell]; }
  [[nodiscard]] Actions actions(Cell cell) const { return Actions{exits_[cell]}; }
  /// The actions that leave the cell.
  [[nodiscard]] Actions exits(Cell cell) const {
    return Actions{exits_[cell] & ~bit_of(Action::stay)};
  }

 private:
  [[nodiscard]] bool is_open(int row, int column) const {
    return row >= 0 && row < layout_.rows && column >= 0 && column < layout_.columns &&
           tile(cell_at(row, column)) != Tile::wall;
  }

  Layout layout_;
  std::vector<std::uint8_t> exits_;
  int open_cells_ = 0;
};

}  // namespace gridworld
