#pragma once

#include <riposte/core/detail/hide_macros.inc>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <riposte/core/diagnostics.hpp>
#include <riposte/core/reflection.hpp>
#include <riposte/montecarlo/detail/tree_search.hpp>

namespace riposte {

/// Monte Carlo tree search: UCT with playouts and RAVE, or PUCT if `evaluator` is a predictor.
template <CheckedGame G, TreeEvaluator<G> E = GameScore>
[[nodiscard]] Analysis<MoveOf<G>, double> mcts(const G& game, const StateOf<G>& state,
                                               const MonteCarloOptions& options = {},
                                               const E& evaluator = {}) {
  return detail::mc::TreeSearch<detail::mc::TreePlan<G, detail::KnownState<G>, E>>().search(
      game, evaluator, state, options);
}

/// `mcts` that keeps its tree from move to move.
template <CheckedGame G, TreeEvaluator<G> E = GameScore>
class Mcts {
 public:
  using State = StateOf<G>;
  using Move = MoveOf<G>;

  Mcts(G game, const StateOf<G>& root, E evaluator = {})
      : game_(std::move(game)), evaluator_(std::move(evaluator)), root_(root) {}

  [[nodiscard]] const State& root() const { return *root_; }
  /// The iterations, of all searches so far, that have passed through the root.
  [[nodiscard]] std::uint64_t visits() const { return tree_.visits(); }
  [[nodiscard]] std::size_t bytes() const { return tree_.bytes(); }

  /// Searches on from the root. The limits are for this call alone.
  Analysis<Move, double> search(const MonteCarloOptions& options = {}) {
    return tree_.search(game_, evaluator_, *root_, options);
  }

  /// Plays a legal move or an outcome at the root, and keeps what is known of the result. If it
  /// throws, nothing changes.
  void advance(const Move& move) {
    move_root(
        [&](State& state, std::vector<Move>& line) {
          if (game_.is_over(state))
            detail::fail("advance() was given a move, but the game is over");
          if (game_.to_move(state) != chance && !detail::is_legal(game_, state, move)) {
            detail::fail("advance() was given a move that is not legal at the root");
          }
          line.push_back(move);
          riposte::play(game_, state, move);
          return true;
        },
        *root_);
  }

  /// Moves the root to any state. The tree under it is kept if the search has seen the state
  /// within a round of moves, and can tell so by `==` or `key`. Otherwise it starts afresh.
  void set_root(const State& state) {
    move_root([&](const State& wanted, std::vector<Move>& line) { return find(wanted, line); },
              state);
  }

  void clear() { tree_.clear(); }

 private:
  using Plan = detail::mc::TreePlan<G, detail::KnownState<G>, E>;
  using Node = typename Plan::Node;

  /// `reach(state, line)` turns a copy of `start` into the new root, and says whether it has found
  /// the line to it. The work is done on copies, so that nothing changes if it throws.
  void move_root(const auto& reach, const State& start) {
    detail::Boxed<State> state(start);
    std::vector<Move> line;
    const bool is_reached = detail::with_stack_for<G>([&] { return reach(*state, line); });
    const typename Plan::Edge* top = nullptr;
    const Node* node = is_reached ? tree_.root() : nullptr;
    for (const Move& move : line) {
      top = Plan::edge(node, move, 0);
      node = top == nullptr ? nullptr : top->node;
    }
    *root_ = std::move(*state);
    if (!is_reached || !line.empty()) tree_.advance(top, static_cast<int>(line.size()));
  }

  /// Looks in the tree, nearest states first.
  [[nodiscard]] bool find(const State& wanted, std::vector<Move>& line) const {
    detail::Walker<G> walker(game_);
    detail::Boxed<State> state = root_;
    // A round is a roll and a move for everybody. Trees thin out quickly, but not always enough.
    constexpr std::uint64_t patience = 100'000;
    const auto look = [&](const auto& self, const Node* node, State& now, int depth) -> bool {
      if (depth == 0) return is_same(now, wanted);
      if (node == nullptr) return false;
      for (const auto& child : *node) {
        if (child.visits == 0 || walker.expanded() > patience) continue;
        line.push_back(child.label);
        const auto deeper = [&](State& next) { return self(self, child.node, next, depth - 1); };
        if (walker.visit(now, child.label, deeper)) return true;
        line.pop_back();
      }
      return false;
    };
    for (int depth = 0; depth <= 2 * player_count(game_); ++depth) {
      if (look(look, tree_.root(), *state, depth)) return true;
    }
    return false;
  }

  [[nodiscard]] bool is_same(const State& one, const State& other) const {
    if constexpr (Comparable<State>) {
      return riposte::equal(one, other);
    } else if constexpr (HasKey<G> && !HasRepetition<G>) {
      // A key says nothing of the history that repetitions depend on.
      return game_.key(one) == game_.key(other);
    } else {
      return false;
    }
  }

  G game_;
  E evaluator_;
  detail::Boxed<State> root_;
  detail::mc::TreeSearch<Plan> tree_{detail::mc::reusable_share};
};

}  // namespace riposte

#include <riposte/core/detail/restore_macros.inc>
