#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <riposte/game.hpp>

namespace models {

// Five or more in a row on 15 by 15: a wide game whose state is on the heap and changed in place.
class Gomoku {
 public:
  static constexpr int side = 15;
  static constexpr int cells = side * side;
  static constexpr int win = 1'000'000;

  enum class Stone : std::uint8_t { black, white, none };
  struct State {
    std::vector<Stone> board = std::vector<Stone>(cells, Stone::none);
    int stones = 0;
    int estimate = 0;  // Black's lead over all windows of five cells, or exactly +-win
    std::uint64_t hash = 0;
  };
  using Move = int;  // row * side + column
  struct Undo {
    int estimate;
  };

  Gomoku() {
    riposte::Rng rng(1);
    for (auto& word : zobrist_) word = rng();
  }

  State start() const { return {}; }

  riposte::Player to_move(const State& s) const { return s.stones % 2; }

  riposte::MoveList<Move, cells> moves(const State& s) const {
    riposte::MoveList<Move, cells> list;
    for (int cell = 0; cell < cells; ++cell) {
      if (s.board[index(cell)] == Stone::none) list.push_back(cell);
    }
    return list;
  }

  Undo apply(State& s, Move cell) const {
    const Undo before{s.estimate};
    const int sign = to_move(s) == 0 ? 1 : -1;
    const int gain = gain_at(s, cell);
    s.estimate = gain == win ? sign * win : s.estimate + sign * gain;
    s.board[index(cell)] = static_cast<Stone>(to_move(s));
    s.hash ^= zobrist_[index(2 * cell + to_move(s))];
    ++s.stones;
    return before;
  }

  void undo(State& s, Move cell, Undo before) const {
    --s.stones;
    s.hash ^= zobrist_[index(2 * cell + to_move(s))];
    s.board[index(cell)] = Stone::none;
    s.estimate = before.estimate;
  }

  bool is_over(const State& s) const {
    return s.estimate == win || s.estimate == -win || s.stones == cells;
  }

  // A drawn board has both colours in every window, so its estimate is 0.
  int score(const State& s, riposte::Player p) const { return p == 0 ? s.estimate : -s.estimate; }

  std::uint64_t key(const State& s) const { return s.hash; }

  std::string move_text(Move cell) const {
    return static_cast<char>('a' + cell % side) + std::to_string(cell / side + 1);
  }

  std::string state_text(const State& s) const {
    std::string text;
    for (int cell = 0; cell < cells; ++cell) {
      text += "XO."[static_cast<std::size_t>(s.board[index(cell)])];
      if (cell % side == side - 1) text += '\n';
    }
    return text;
  }

 private:
  struct Step {
    int rows, columns;
  };
  static constexpr std::array<Step, 4> directions{{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};
  // What a window is worth to the only player in it, by the number of stones.
  static constexpr std::array<int, 5> worth{0, 1, 8, 64, 512};

  static std::size_t index(int n) { return static_cast<std::size_t>(n); }
  static bool inside(int row, int column) {
    return row >= 0 && row < side && column >= 0 && column < side;
  }

  // What the mover gains in the windows through an empty cell, or `win` if it completes one.
  int gain_at(const State& s, int cell) const {
    const auto mover = index(to_move(s));
    int gain = 0;
    for (const auto [rows, columns] : directions) {
      for (int back = 0; back < 5; ++back) {
        const int row = cell / side - back * rows;
        const int column = cell % side - back * columns;
        if (!inside(row, column) || !inside(row + 4 * rows, column + 4 * columns)) continue;
        std::array<std::size_t, 3> count{};
        for (int n = 0; n < 5; ++n) {
          const Stone stone = s.board[index((row + n * rows) * side + column + n * columns)];
          ++count[static_cast<std::size_t>(stone)];
        }
        const std::size_t own = count[mover];
        const std::size_t other = count[1 - mover];
        if (own == 4) return win;
        if (other == 0) gain += worth[own + 1] - worth[own];
        if (own == 0) gain += worth[other];
      }
    }
    return gain;
  }

  std::array<std::uint64_t, std::size_t{2} * cells> zobrist_{};
};

}  // namespace models
