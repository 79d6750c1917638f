#include "gridworld/board.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

namespace gridworld {
namespace {

struct Glyph {
  char symbol;
  /// The parameters of an ANSI colour sequence.
  std::string_view colour;
  std::string_view wide;
};

constexpr std::array<Glyph, 4> tile_glyphs{
    {{'%', "34;44", "%%"}, {' ', "0", "  "}, {'.', "0", ". "}, {'i', "1;36", "i "}}};
constexpr Glyph agent_glyph{'A', "30;103", "A "};
constexpr Glyph hidden_agent_glyph{'A', "30;106", "A "};
constexpr Glyph enemy_glyph{'E', "1;97;41", "E "};

const Glyph& glyph_at(const Game& game, const State& state, Cell cell) {
  if (cell == state.agent && state.status != Status::lost) {
    return state.is_visible() ? agent_glyph : hidden_agent_glyph;
  }
  if (std::ranges::count(game.enemies(state), cell) > 0) return enemy_glyph;
  const Tile tile = game.maze().tile(cell);
  const bool shows = tile == Tile::wall || state.items.has(cell);
  return tile_glyphs[static_cast<std::size_t>(shows ? tile : Tile::floor)];
}

struct Span {
  int first;
  int end;
};

/// At most `most` of `0 .. size-1`, with `centre` as near to the middle as the edges allow.
Span window(int size, int most, int centre) {
  const int length = std::clamp(most, 1, size);
  const int first = std::clamp(centre - length / 2, 0, size - length);
  return {first, first + length};
}

}  // namespace

std::string draw_board(const Game& game, const State& state, const BoardStyle& style) {
  const Layout& layout = game.maze().layout();
  const Span rows = window(layout.rows, style.most_rows, row_of(state.agent));
  const Span columns = window(layout.columns, style.most_columns, column_of(state.agent));
  std::string text;
  for (int row = rows.first; row < rows.end; ++row) {
    std::string_view colour;
    for (int column = columns.first; column < columns.end; ++column) {
      const Glyph& glyph = glyph_at(game, state, cell_at(row, column));
      if (!style.colour) {
        text += glyph.symbol;
        continue;
      }
      if (glyph.colour != colour) text.append("\x1b[0;").append(glyph.colour).push_back('m');
      colour = glyph.colour;
      text += glyph.wide;
    }
    text += style.colour ? "\x1b[0m\n" : "\n";
  }
  return text;
}

std::string Game::state_text(const State& state) const {
  return draw_board(*this, state, {.most_rows = 11, .most_columns = 21}) + "score " +
         std::to_string(state.score);
}

}  // namespace gridworld
