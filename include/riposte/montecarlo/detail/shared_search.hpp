#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <riposte/core/result.hpp>
#include <riposte/montecarlo/detail/sides.hpp>
#include <riposte/montecarlo/detail/tree.hpp>
#include <riposte/montecarlo/options.hpp>

namespace riposte::detail::mc {

/// What the threads of one tree search have in common.
template <class Plan>
struct SharedSearch {
  const typename Plan::Game& game;
  const typename Plan::Evaluator& evaluator;
  const MonteCarloOptions& options;
  /// The root state, or a first sample.
  const StateOf<typename Plan::Game>& root_state;
  Tree<Plan>& tree;
  Sides<typename Plan::Game> sides;
  /// Who is to move at the root.
  Player mover;
  /// For whom the root's move is chosen, or `chance`.
  Player chooser = sides.at_root(mover);
  /// A uniform opponent is first to move: every move counts alike, and none solves the root.
  bool averages_root = chooser != sides.of(mover);
  /// Whether there are other threads, so that nodes must be locked.
  bool is_shared = options.threads > 1;
  /// The edges that the root had when it was opened.
  std::size_t root_moves = 0;

  /// The index of the root from which `player` chooses.
  [[nodiscard]] std::size_t tree_of(Player player) const {
    if (!Plan::is_secret) return 0;
    return static_cast<std::size_t>(player == chance ? sides.root() : player);
  }

  [[nodiscard]] typename Plan::Node& root() const { return tree.root(tree_of(mover)); }
};

/// What one thread found that the tree does not hold.
template <class Reward>
struct WorkerTotals {
  /// Of the iterations through one of the root's edges.
  struct Branch {
    /// Those of the option `.player`, if somebody else chooses at the root.
    RewardSum<Reward> rewards{};
    double iterations = 0;
    /// Their moves, to the end of each playout.
    double moves = 0;
  };

  /// The rewards of the option `.player`.
  RewardSum<Reward> overall{};
  std::vector<Branch> branches{};
  /// Of each player's rewards.
  std::vector<RewardRange<Reward>> ranges{};
  /// How the search weighed the root's edges in the end, without exploration.
  BlendedBound blend{};
  Stats stats{};
  int depth = 0;

  [[RIPOSTE_COLD]] void operator+=(const WorkerTotals& other) {
    overall += other.overall;
    for (std::size_t at = 0; at < branches.size(); ++at) {
      branches[at].rewards += other.branches[at].rewards;
      branches[at].iterations += other.branches[at].iterations;
      branches[at].moves += other.branches[at].moves;
    }
    for (std::size_t at = 0; at < ranges.size(); ++at) ranges[at].include(other.ranges[at]);
    stats += other.stats;
    depth = std::max(depth, other.depth);
  }
};

}  // namespace riposte::detail::mc
