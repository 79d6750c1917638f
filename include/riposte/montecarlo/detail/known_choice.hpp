#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>

#include <riposte/core/detail/config.hpp>
#include <riposte/montecarlo/detail/inspection.hpp>
#include <riposte/montecarlo/detail/path.hpp>
#include <riposte/montecarlo/detail/proof_walk.hpp>
#include <riposte/montecarlo/detail/rater.hpp>
#include <riposte/montecarlo/detail/selection.hpp>

namespace riposte::detail::mc {

/// Chooses the edges of one descent where the state is known.
template <class Plan>
class KnownChoice {
  using Node = typename Plan::Node;
  using Edge = typename Plan::Edge;

 public:
  explicit KnownChoice(Context<Plan>& context) : context_(context) {}

  void start() { proof_walk_ = {}; }
  [[nodiscard]] const ProofWalk<Plan>& proof_walk() const { return proof_walk_; }

  /// The index of an edge of the step's node, which is locked and comes after `path`. It may also
  /// give the step a run or a stand-in.
  [[nodiscard, RIPOSTE_INLINE]] std::size_t select(Step<Plan>& step, const Path<Plan>& path) {
    Node& node = *step.node;
    const int depth = path.depth;
    if (proof_walk_.steers(node))
      return proof_walk_.select(context_.solver, node, step.side, depth);
    proof_walk_.leave();
    if (!node.is_inspected && is_worth_inspecting(node, depth)) {
      const Player before = depth == 0 ? chance : path.steps.back().side;
      const std::size_t win = inspect(context_, node, step.side, before);
      if (win < node.size) return win;
    }
    const double weight =
        context_.exploration(depth) * parent_factor<Plan::is_guided>(node.visits + 1);
    if constexpr (Plan::is_guided) {
      const PlainBound<typename Plan::Reward> plain{context_.range(step.side), weight};
      const auto bound = [&](std::size_t index) { return plain(node.edges[index]); };
      // Of equal bounds the first wins, and the root may have more moves than there are iterations.
      const std::size_t first = depth == 0 ? context_.rng.below(std::size_t{node.size}) : 0;
      Highest highest(first);
      for (std::size_t at = first; at < node.size; ++at) highest.consider(at, bound(at));
      for (std::size_t at = 0; at < first; ++at) highest.consider(at, bound(at));
      return unless_solved(step, depth, highest.index(), bound);
    } else {
      follow_range(node, context_.range(step.side));
      const BlendedBound blended = context_.blend(node, weight);
      const auto bound = [&](std::size_t index) {
        return static_cast<double>(blended.of(node.hints.ratings, index));
      };
      const std::uint32_t run = run_length(node);
      if (node.is_in_debt || node.visits % debt_interval < run) {
        const std::size_t owed = owed_edge(node, depth, bound);
        node.is_in_debt = owed < node.size;
        if (node.is_in_debt) return owed;
      }
      const std::size_t best = blended.highest(node.ratings());
      const Edge& edge = node.edges[best];
      const bool is_in_run = depth == 0 || path.steps.back().run > 1;
      if (is_in_run && edge.node != nullptr && !edge.is_solved()) step.run = run;
      return unless_solved(step, depth, best, bound);
    }
  }

 private:
  /// The visits of a node from one look at what it owes to the next.
  static constexpr std::uint32_t debt_interval = 32;

  /// One more playout hardly moves a well-visited node's bounds, so such a node keeps its choice
  /// for a run of iterations: about a quarter of an average edge's visits. Runs also keep threads
  /// off each other's cache lines, so with threads they are twice as long.
  [[nodiscard]] std::uint32_t run_length(const Node& node) const {
    const std::uint32_t run = std::min(node.visits >> (std::bit_width(node.size) + 1), 256U);
    return std::max(context_.shared.is_shared ? run : run / 2, 1U);
  }

  /// Looking at every successor finds a win in one however many moves there are. That is dear in
  /// a wide node, so unless it brings estimates too it waits there.
  [[nodiscard]] bool is_worth_inspecting(const Node& node, int depth) const {
    if (Plan::is_guided || context_.shared.options.playout_moves == 0) return depth == 0;
    return depth <= 1 || context_.gauge.is_on() ||
           node.visits >= std::uint32_t{node.size} * node.size / 16;
  }

  /// A solved edge has nothing more to show, so every other visit goes to solving its rival.
  template <class Bound>
  [[nodiscard, RIPOSTE_INLINE]] static std::size_t unless_solved(Step<Plan>& step, int depth,
                                                                 std::size_t best,
                                                                 const Bound& bound) {
    const Node& node = *step.node;
    if (!node.edges[best].is_solved() || node.visits % 2 == 0) return best;
    const std::size_t open = highest_open(node, bound, std::numeric_limits<std::uint32_t>::max());
    if (open == node.size) return best;
    if (depth > 0) step.stand_in = node.edges[best].terminal;
    return open;
  }

  /// Among the unsolved edges with at most `most_visits`; `node.size` if there is none.
  template <class Bound>
  [[nodiscard, RIPOSTE_NOINLINE]] static std::size_t highest_open(const Node& node,
                                                                  const Bound& bound,
                                                                  std::uint32_t most_visits) {
    Highest highest(node.size);
    for (std::size_t index = 0; index < node.size; ++index) {
      const Edge& edge = node.edges[index];
      if (!edge.is_solved() && edge.visits + edge.virtual_losses <= most_visits)
        highest.consider(index, bound(index));
    }
    return highest.index();
  }

  /// The best of the least visited edges if those are starved, or else `node.size`. The more the
  /// AMAF means count, the later anything is owed.
  template <class Bound>
  [[nodiscard]] std::size_t owed_edge(const Node& node, int depth, const Bound& bound) const {
    const bool owes_at_once = depth == 0 && context_.shared.options.playout_moves == 0;
    if (!owes_at_once && node.visits < (2 + context_.amaf.weight(node.size) / 8) * node.size)
      return node.size;
    const Edge& least = node.edges[least_visited(node, Proof::forced)];
    const std::uint32_t visits = least.visits + least.virtual_losses;
    if (!is_starved(visits, node.visits + 1, node.size, depth == 0)) return node.size;
    return highest_open(node, bound, visits);
  }

  Context<Plan>& context_;
  ProofWalk<Plan> proof_walk_;
};

}  // namespace riposte::detail::mc
