#pragma once

#include <cstddef>
#include <optional>

#include <riposte/core/detail/config.hpp>
#include <riposte/montecarlo/detail/selection.hpp>
#include <riposte/montecarlo/detail/solver.hpp>

namespace riposte::detail::mc {

/// Steers one descent through solved nodes, to where a proof can still grow stronger.
template <class Plan>
class ProofWalk {
  using Node = typename Plan::Node;
  using Edge = typename Plan::Edge;

 public:
  /// Whether a descent goes no further, because the playouts have nothing to learn there. Until
  /// the root's value is exact, no time goes on the distance of a node whose value is.
  [[nodiscard]] bool stops_at(const Verdict<typename Plan::Reward>& node) const {
    return node.proof >= Proof::exact_value && (node.proof == Proof::exact || !refines_);
  }

  /// Whether `select` has the choice at `node`, in place of the upper confidence bounds.
  [[nodiscard]] bool steers(const Node& node) const { return node.proof != Proof::none || camp_; }

  /// Whether this descent seeks the root's distance, so that its nodes need their `win_bounds`.
  [[nodiscard]] bool seeks_distance() const { return seeks_distance_; }

  /// Notes a choice that was not steered.
  void leave() { refines_ = false; }

  /// The index of a child of a node that is `ply` deep.
  [[nodiscard, RIPOSTE_NOINLINE]] std::size_t select(const Solver<Plan>& solver, const Node& node,
                                                     Player side, int ply) {
    if (camp_) return raise_bound(solver, node, side, ply);
    refines_ = node.proof == Proof::exact_value;
    seeks_distance_ = seeks_distance_ || refines_;
    // Callers read the root's visits as the search's preference, so its best move gets every other.
    const bool takes_best = ply == 0 && node.visits % 2 == 0;
    if (!takes_best && !refines_) return least_visited(node, Proof::exact_value);
    const Edge* const best = node.edges + node.proof_edge;
    const Edge* next = takes_best ? nullptr : solver.next_to_refine(node, *best, side, ply);
    if (next == nullptr) next = best;
    if (next != best && solver.can_bound(*best, side)) camp_ = solver.camp_of(side);
    return node.index_of(*next);
  }

 private:
  /// The winner's moves must all be bounded, so the lowest bound goes first. Of a defender's moves
  /// one is enough, so the search stays with the one that has held out longest.
  [[nodiscard, RIPOSTE_COLD]] std::size_t raise_bound(const Solver<Plan>& solver, const Node& node,
                                                      Player side, int ply) const {
    const bool defends = solver.defends(side, *camp_);
    const auto merit = [&](const Edge& child) {
      const int bound = solver.win_bound(child, *camp_, ply + 1);
      if (!defends) return -bound;
      const int rank = child.proof == Proof::none ? 0 : solver.mate_rank(child, side);
      return rank < 0 ? rank : bound;
    };
    std::size_t best = least_visited(node, Proof::exact);
    for (std::size_t index = 0; index < node.size; ++index) {
      const Edge& child = node.edges[index];
      if (child.proof == Proof::exact) continue;
      const int order = sign(merit(child), merit(node.edges[best]));
      if (order > 0 || (order == 0 && child.mean > node.edges[best].mean)) best = index;
    }
    return best;
  }

  /// Set below a move that might be a quicker win: whose win it would be.
  std::optional<std::size_t> camp_;
  /// Whether the last choice was made for the sake of a distance.
  bool refines_ = false;
  bool seeks_distance_ = false;
};

}  // namespace riposte::detail::mc
