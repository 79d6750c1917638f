#pragma once

#include <string>

#include "gridworld/game.hpp"

namespace gridworld {

struct BoardStyle {
  /// A larger maze is cut down to the part around the agent.
  int most_rows = max_side;
  int most_columns = max_side;
  /// With terminal colours, and two characters to a cell so that cells are square.
  bool colour = false;
};

/// The board, a line for each row. Without colour it has a layout's symbols, every enemy an `E`.
[[nodiscard]] std::string draw_board(const Game& game, const State& state,
                                     const BoardStyle& style = {});

}  // namespace gridworld
