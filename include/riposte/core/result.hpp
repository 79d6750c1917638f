#pragma once

#include <riposte/core/detail/hide_macros.inc>

#include <cstdint>
#include <optional>
#include <vector>

namespace riposte {

struct Stats {
  /// Successor states generated: `nTimesExpanded`.
  std::uint64_t expanded = 0;

  constexpr Stats& operator+=(const Stats& other) noexcept {
    expanded += other.expanded;
    return *this;
  }
  constexpr bool operator==(const Stats&) const = default;
};

/// What a search found out about one move at the root.
template <class Move, class Value>
struct RootMove {
  Move move;
  Value value{};
  /// Playouts or votes, in the searches that sample.
  std::uint64_t visits = 0;
};

/// What every search returns.
template <class Move, class Value>
struct SearchResult {
  /// Empty at a finished or chance root.
  std::optional<Move> move{};
  /// For the option `.player`, by default the one to move.
  Value value{};
  Stats stats{};
  /// In the order of `moves`. The depth-first searches fill it only under `.all_moves`.
  std::vector<RootMove<Move, Value>> root_moves{};
};

/// One of the best moves, with what follows it.
template <class Move, class Value>
struct Variation {
  Value value{};
  /// It starts with the move.
  std::vector<Move> line{};
  std::optional<int> distance{};
};

/// What the searches that run to a limit return.
template <class Move, class Value>
struct Analysis : SearchResult<Move, Value> {
  /// The principal variation: best play from `move` on, as far as the next random event.
  std::vector<Move> line{};
  /// The depth reached.
  int depth = 0;
  /// Whether `value` is the game's true value, which no longer search would change.
  bool proven = false;
  /// How many moves away the win or loss is, where `value` is one and the search can tell.
  std::optional<int> distance{};
  /// Best first. The engine fills it under `.best_moves`.
  std::vector<Variation<Move, Value>> variations{};
  /// A tree search's odds for each of `root_moves`: the target to train a predictor's priors on.
  std::vector<double> policy{};
};

}  // namespace riposte

#include <riposte/core/detail/restore_macros.inc>
