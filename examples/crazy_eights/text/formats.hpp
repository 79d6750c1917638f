#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "crazy_eights/game.hpp"

// The exercise's tuples, and moves as people type them. The readers throw `InputError`.
namespace crazy_eights {

/// A partial_state or a state, of a game that is not over.
using Position = std::variant<View, State>;

/// Empty if the text holds only spaces or a comment.
[[nodiscard]] std::optional<Position> read_position(std::string_view text);

/// A legal move for the player whose turn it is: a quadruple, or such as "4h", "8s d" or "draw".
[[nodiscard]] Move read_move(std::string_view text, const Table& table);

/// The quadruple of a move about to be made on `table`.
[[nodiscard]] std::string write_move(const Table& table, Move move);

[[nodiscard]] std::string write_history(const History& history);
[[nodiscard]] std::string write_partial_state(const View& view);
[[nodiscard]] std::string write_state(const State& state);

}  // namespace crazy_eights
