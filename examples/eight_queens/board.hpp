#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdlib>
#include <vector>

#include <riposte/core/random.hpp>

namespace eight_queens {

inline constexpr int size = 8;

/// The row of the queen in each column.
using Rows = std::array<int, size>;

/// One queen in each column. Boards are ordered from best to worst.
class Board {
 public:
  explicit Board(const Rows& rows) : rows_(rows) {
    for (std::size_t right = 1; right < size; ++right) {
      for (std::size_t left = 0; left < right; ++left) {
        const int rise = std::abs(rows[right] - rows[left]);
        if (rise == 0 || rise == static_cast<int>(right - left)) ++attacks_;
      }
    }
  }

  [[nodiscard]] static Board random(riposte::Rng& rng) {
    Rows rows{};
    for (int& row : rows) row = rng.below(size);
    return Board(rows);
  }

  [[nodiscard]] const Rows& rows() const { return rows_; }
  /// Pairs of queens on one row or diagonal, whatever stands between them.
  [[nodiscard]] int attacks() const { return attacks_; }
  [[nodiscard]] bool solved() const { return attacks_ == 0; }

  /// The 56 boards that differ by one queen.
  [[nodiscard]] std::vector<Board> neighbours() const {
    std::vector<Board> all;
    for (std::size_t column = 0; column < size; ++column) {
      for (int shift = 1; shift < size; ++shift) all.push_back(shifted(column, shift));
    }
    return all;
  }

  [[nodiscard]] Board random_neighbour(riposte::Rng& rng) const {
    const auto column = rng.below(std::size_t{size});
    return shifted(column, 1 + rng.below(size - 1));
  }

  std::strong_ordering operator<=>(const Board&) const = default;

 private:
  [[nodiscard]] Board shifted(std::size_t column, int shift) const {
    Rows rows = rows_;
    rows[column] = (rows[column] + shift) % size;
    return Board(rows);
  }

  int attacks_ = 0;
  Rows rows_;
};

using Boards = std::vector<Board>;

[[nodiscard]] inline Boards random_boards(std::size_t count, riposte::Rng& rng) {
  Boards boards;
  while (boards.size() < count) boards.push_back(Board::random(rng));
  return boards;
}

}  // namespace eight_queens
