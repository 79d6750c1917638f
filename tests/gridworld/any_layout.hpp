#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "gridworld/board.hpp"
#include "gridworld/layout.hpp"

namespace gridworld {

enum class Reading : std::uint8_t { refused, playable, faulty };

/// What must hold of any text: it is refused in one printable line that names its source, or it is
/// a game that reads back from its own board and whose first moves stay inside the walls.
[[nodiscard]] inline Reading read_any(std::string_view text) {
  Layout layout;
  try {
    layout = parse_layout(text, "any");
  } catch (const LayoutError& error) {
    const std::string_view message = error.what();
    const bool prints = std::ranges::all_of(message, [](char c) { return c >= ' ' && c <= '~'; });
    return prints && message.starts_with("any:") ? Reading::refused : Reading::faulty;
  }
  const Game game(layout);
  State state = game.start();
  // The board shows no digits, so its enemies move in reading order.
  std::ranges::sort(layout.enemies);
  if (parse_layout(draw_board(game, state)) != layout) return Reading::faulty;
  for (int move = 0; move < 20 && !game.is_over(state); ++move) {
    const Action action = *game.moves(state).begin();
    const Cell to = step(state.mover(), action);
    if (row_of(to) >= layout.rows || game.maze().tile(to) == Tile::wall) return Reading::faulty;
    game.apply(state, action);
  }
  return Reading::playable;
}

}  // namespace gridworld
