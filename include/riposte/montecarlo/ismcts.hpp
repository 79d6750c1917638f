#pragma once

#include <riposte/core/detail/hide_macros.inc>

#include <cstddef>
#include <cstdint>
#include <utility>

#include <riposte/core/diagnostics.hpp>
#include <riposte/montecarlo/detail/tree_search.hpp>
#include <riposte/montecarlo/detail/view_trail.hpp>

namespace riposte {

/// Information-set MCTS: each iteration plays on a new sample, and all of them share one tree, so
/// no choice can depend on what is hidden. With `observed`, each player has a tree of its own.
/// Where views have keys, each player also chooses by what it alone knows.
template <CheckedHiddenGame G, TreeEvaluator<G> E = GameScore>
[[nodiscard]] Analysis<MoveOf<G>, double> ismcts(const G& game, const ViewOf<G>& view,
                                                 const MonteCarloOptions& options = {},
                                                 const E& evaluator = {}) {
  return detail::mc::TreeSearch<detail::mc::TreePlan<G, detail::Sampler<G>, E>>().search(
      game, evaluator, view, options);
}

/// `ismcts` that keeps its tree from move to move, for one player.
template <CheckedHiddenGame G, TreeEvaluator<G> E = GameScore>
class Ismcts {
 public:
  explicit Ismcts(G game, E evaluator = {})
      : game_(std::move(game)), evaluator_(std::move(evaluator)) {}

  /// The iterations, of all searches so far, that have passed through the root.
  [[nodiscard]] std::uint64_t visits() const { return tree_.visits(); }
  [[nodiscard]] std::size_t bytes() const { return tree_.bytes(); }

  /// Searches on if `view` follows from the last one by the moves given to `advance`, and
  /// otherwise starts afresh.
  Analysis<MoveOf<G>, double> search(const ViewOf<G>& view, const MonteCarloOptions& options = {}) {
    const auto belongs = [&] { return trail_.leads_to(game_, view, visits()); };
    if (visits() == 0 || !detail::with_stack_for<G>(belongs)) tree_.advance(nullptr, 0);
    trail_.start(view);
    return tree_.search(game_, evaluator_, view, options);
  }

  /// Keeps what is known of play after a move that everybody saw. In a game with `observed`, one
  /// player cannot say where the others' trees now stand, so nothing is kept.
  void advance(Player mover, const MoveOf<G>& move) {
    const auto* const top = Plan::is_secret ? nullptr : Plan::edge(tree_.root(), move, mover);
    if (top != nullptr) trail_.add(mover, move);
    tree_.advance(top, 1);
  }

  void clear() { tree_.clear(); }

 private:
  using Plan = detail::mc::TreePlan<G, detail::Sampler<G>, E>;

  G game_;
  E evaluator_;
  detail::mc::TreeSearch<Plan> tree_{detail::mc::reusable_share};
  detail::mc::ViewTrail<G> trail_;
};

}  // namespace riposte

#include <riposte/core/detail/restore_macros.inc>
