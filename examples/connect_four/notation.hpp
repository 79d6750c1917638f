#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "connect_four/game.hpp"

namespace connect_four {

/// The position after `moves`: columns 1 to 7, one digit a move. Throws with the move at fault.
[[nodiscard]] inline Position position_after(std::string_view moves) {
  Position position;
  for (const char digit : moves) {
    const auto refuse = [&](std::string_view cause) {
      throw std::runtime_error(fmt::format("move {}: {}", position.stones + 1, cause));
    };
    if (digit < '1' || digit > '7') refuse(fmt::format("{:?} is not a column from 1 to 7", digit));
    if (ConnectFour{}.is_over(position)) refuse("the game is already over");
    const Cells cell = playable(position.taken()) & column_cells(digit - '1');
    if (cell == 0) refuse(fmt::format("column {} is full", digit));
    position = position.after(cell);
  }
  return position;
}

/// The game as a person sees it. X moves first.
struct ShownConnectFour : ConnectFour {
  std::string move_text(Move drop) const { return std::to_string(column_of(drop) + 1); }

  std::string state_text(const State& s) const {
    const Cells crosses = to_move(s) == 0 ? s.mover : s.waiter;
    std::string text;
    for (int row = rows - 1; row >= 0; --row) {
      for (int column = 0; column < columns; ++column) {
        const Cells cell = column_cells(column) & bottom_row << row;
        const char stone = (crosses & cell) != 0 ? 'X' : 'O';
        text += {' ', (s.taken() & cell) != 0 ? stone : '.'};
      }
      text += '\n';
    }
    return text + " 1 2 3 4 5 6 7";
  }
};

}  // namespace connect_four
