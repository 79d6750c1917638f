#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include <riposte/core/optional_members.hpp>
#include <riposte/core/result.hpp>
#include <riposte/core/rules.hpp>

namespace bench {

/// The searches as one would write them for a single model: for player 0, with no options, no
/// checks and no move to report. They visit the same states as the library's.
template <riposte::GameConcept G>
class PlainSearch {
  using State = riposte::StateOf<G>;
  using Move = riposte::MoveOf<G>;
  using Score = riposte::ScoreOf<G>;

 public:
  explicit PlainSearch(const G& game) : game_(game) {}

  [[nodiscard]] riposte::SearchResult<Move, Score> minimax(State root, int depth) {
    return {.value = best<false>(root, depth, -most, most), .stats = {expanded_}};
  }

  [[nodiscard]] riposte::SearchResult<Move, Score> alpha_beta(State root, int depth) {
    return {.value = best<true>(root, depth, -most, most), .stats = {expanded_}};
  }

  [[nodiscard]] riposte::SearchResult<Move, double> expectiminimax(State root, int depth) {
    return {.value = expected(root, depth), .stats = {expanded_}};
  }

 private:
  static constexpr Score most = std::numeric_limits<Score>::max();

  /// A leaf is scored in its parent's loop, which saves most of the calls.
  template <class Search>
  [[gnu::always_inline]] auto after(State& state, const Move& move, int depth,
                                    const Search& search) {
    ++expanded_;
    const auto value_of = [&](State& child) -> decltype(search(child)) {
      return depth == 0 || game_.is_over(child) ? game_.score(child, 0) : search(child);
    };
    if constexpr (riposte::HasPlainUndo<G>) {
      game_.apply(state, move);
      const auto value = value_of(state);
      game_.undo(state, move);
      return value;
    } else if constexpr (riposte::HasRecordedUndo<G>) {
      const auto record = game_.apply(state, move);
      const auto value = value_of(state);
      game_.undo(state, move, record);
      return value;
    } else {
      State child = game_.next(state, move);
      return value_of(child);
    }
  }

  template <bool Prunes>
  Score best(State& state, int depth, Score alpha, Score beta) {
    const auto deeper = [&](State& child) { return best<Prunes>(child, depth - 1, alpha, beta); };
    if (riposte::same_team(game_, game_.to_move(state), 0)) {
      Score found = -most;
      for (const Move& move : game_.moves(state)) {
        found = std::max(found, after(state, move, depth - 1, deeper));
        if (Prunes && found >= beta) break;
        if (Prunes) alpha = std::max(alpha, found);
      }
      return found;
    }
    Score found = most;
    for (const Move& move : game_.moves(state)) {
      found = std::min(found, after(state, move, depth - 1, deeper));
      if (Prunes && found <= alpha) break;
      if (Prunes) beta = std::min(beta, found);
    }
    return found;
  }

  double expected(State& state, int depth) {
    const riposte::Player mover = game_.to_move(state);
    if (mover != riposte::chance) --depth;
    const auto deeper = [&](State& child) { return expected(child, depth); };
    if (mover == riposte::chance) {
      double sum = 0;
      for (const auto& [move, probability] : game_.outcomes(state)) {
        sum += probability * after(state, move, depth, deeper);
      }
      return sum;
    }
    const double sign = riposte::same_team(game_, mover, 0) ? 1 : -1;
    double found = -most;
    for (const Move& move : game_.moves(state)) {
      found = std::max(found, sign * after(state, move, depth, deeper));
    }
    return sign * found;
  }

  const G& game_;
  std::uint64_t expanded_ = 0;
};

}  // namespace bench
