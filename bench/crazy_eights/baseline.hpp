#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "crazy_eights/crazy_eight.hpp"

// Searches written by hand for this one game: what the library's are timed against. They visit the
// same states as `alpha_beta` with `SoonerIsBetter`, and as `CrazyEight::move`.
namespace crazy_eights::baseline {

struct Found {
  Move move = Move::pick_up;
  int value = 0;
  std::uint64_t expanded = 0;
};

class AlphaBeta {
 public:
  explicit AlphaBeta(const State& root) : state_(root), player_(root.table.turn) {}

  Found run(int depth) {
    Found found{.value = -infinity};
    for (const Move move : state_.table.moves()) {
      const int value = value_after(move, depth - 1, found.value, infinity);
      if (value > found.value) found = {.move = move, .value = value};
    }
    found.expanded = expanded_;
    return found;
  }

 private:
  static constexpr int infinity = std::numeric_limits<int>::max();

  [[gnu::always_inline]] int value_after(Move move, int depth, int alpha, int beta) {
    ++expanded_;
    const auto before = Game{}.apply(state_, move);
    int value = 0;
    if (depth == 0 || state_.table.is_over()) {
      value = SoonerIsBetter{}(state_, player_);
    } else {
      value = state_.table.turn == player_ ? maximise(depth, alpha, beta)
                                           : minimise(depth, alpha, beta);
    }
    Game{}.undo(state_, move, before);
    return value;
  }

  int maximise(int depth, int alpha, int beta) {
    int best = -infinity;
    for (const Move move : state_.table.moves()) {
      best = std::max(best, value_after(move, depth - 1, std::max(alpha, best), beta));
      if (best >= beta) break;
    }
    return best;
  }

  int minimise(int depth, int alpha, int beta) {
    int best = infinity;
    for (const Move move : state_.table.moves()) {
      best = std::min(best, value_after(move, depth - 1, alpha, std::min(beta, best)));
      if (best <= alpha) break;
    }
    return best;
  }

  State state_;
  Player player_;
  std::uint64_t expanded_ = 0;
};

/// For a game that is not over, and a depth of at least 1.
inline Found alpha_beta(const State& state, int depth) { return AlphaBeta(state).run(depth); }

/// `value` is the votes for the move.
inline Found vote(const View& view, const CrazyEight::Settings& settings = {}) {
  std::array<int, move_count> votes{};
  std::uint64_t expanded = 0;
  for (int trial = 0; trial < settings.trials; ++trial) {
    riposte::Rng rng(settings.seed, static_cast<std::uint64_t>(trial));
    const Found found = alpha_beta(Game{}.sample(view, rng), settings.depth);
    ++votes[static_cast<std::size_t>(found.move)];
    expanded += found.expanded;
  }
  const auto* const most = std::ranges::max_element(votes);
  return {.move = static_cast<Move>(most - votes.data()), .value = *most, .expanded = expanded};
}

}  // namespace crazy_eights::baseline
