#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include <riposte/core/key.hpp>
#include <riposte/montecarlo/detail/expansion.hpp>
#include <riposte/montecarlo/detail/selection.hpp>

namespace riposte::detail::mc {

/// Chooses the edges of one descent through a sample, among those that it allows.
template <class Plan>
class SampledChoice {
  using G = typename Plan::Game;
  using Node = typename Plan::Node;
  using Edge = typename Plan::Edge;
  using Arm = InformationSets::Arm;

 public:
  explicit SampledChoice(Context<Plan>& context) : context_(context) {}

  void start() { context_.sets.start_iteration(); }

  /// The index of an edge of the step's node, which is locked and comes after `path`; its `size`
  /// if the tree has no room for the moves. It may also give the step an arm.
  [[nodiscard]] std::size_t select(Step<Plan>& step, const Path<Plan>& path) {
    Node& node = *step.node;
    const std::size_t known = node.size;
    const std::uint32_t set = path.depth == 0 ? InformationSets::none : information_set(node);
    double set_visits = 0;
    if (set != InformationSets::none) {
      for (const Arm& arm : context_.sets.arms(set, known)) set_visits += arm.visits;
    }
    const double exploration = context_.exploration(path.depth);
    Highest highest(0);
    const bool is_complete =
        for_each_legal(context_, node, *context_.state, [&](std::size_t index) {
          Edge& edge = node.edges[index];
          ++edge.label.availability;
          // Noise, or secret movers would choose in lockstep and each learn to answer the other.
          const double weight = Plan::is_secret ? exploration * jitter(context_.rng) : exploration;
          const bool is_known = set_visits >= least_set_visits && index < known && edge.visits > 0;
          highest.consider(index, is_known
                                      ? own_bound(edge, context_.sets.arm(set + index), set_visits,
                                                  weight, step.side)
                                      : shared_bound(node, edge, weight, step.side, path.depth));
        });
    if (!is_complete) return node.size;
    if (set != InformationSets::none && highest.index() < known)
      step.arm = set + static_cast<std::uint32_t>(highest.index());
    return highest.index();
  }

 private:
  /// Until an information set has this many visits, its node chooses for it.
  static constexpr double least_set_visits = 4;
  /// After that the node's mean for a move counts for this many of the set's own visits.
  static constexpr double shared_visits = 2;

  /// Where the arms of the mover's information set begin, if it has any. A node at which the mover
  /// has only ever known one thing needs none.
  [[nodiscard]] std::uint32_t information_set([[maybe_unused]] Node& node) {
    if constexpr (KeyedViews<G>) {
      if (node.visits < least_set_visits || !context_.sets.is_worth_asking())
        return InformationSets::none;
      const std::uint64_t key = context_.view_key(context_.game().to_move(*context_.state));
      auto& seen = node.hints;
      if (seen.name == 0) seen = {.name = context_.rng() | 1U, .first_view = key};
      seen.has_other_views = seen.has_other_views || key != seen.first_view;
      if (seen.has_other_views) return context_.sets.find(mix(key ^ seen.name), node.size);
      context_.sets.count_miss();
    }
    return InformationSets::none;
  }

  [[nodiscard]] double shared_bound(const Node& node, Edge& edge, double weight, Player side,
                                    int depth) {
    const std::uint32_t availability = edge.label.availability;
    const std::uint32_t visits = edge.visits + edge.virtual_losses;
    bool is_owed = false;
    if constexpr (Plan::is_guided) {
      // The sample that the predictor saw did not allow this move, so it gets an even share.
      if (edge.bonus_factor == 0) edge.hints.prior = 1 / static_cast<float>(node.size);
      is_owed = edge.bonus_factor == 0 && visits == 0;
    } else {
      is_owed = is_starved(visits, availability, node.size, depth == 0);
    }
    if (is_owed) return starved_bound(visits, context_.rng);
    weight *= parent_factor<Plan::is_guided>(availability);
    return PlainBound<typename Plan::Reward>{context_.range(side), weight}(edge);
  }

  [[nodiscard]] double own_bound(const Edge& edge, const Arm& arm, double set_visits, double weight,
                                 Player side) const {
    const double shared = rounded(shared_visits * context_.range(side).share(edge.mean));
    double bonus = weight * parent_factor<Plan::is_guided>(static_cast<std::uint32_t>(set_visits));
    if constexpr (Plan::is_guided) {
      bonus = bonus * static_cast<double>(edge.hints.prior) / (arm.visits + 1);
    } else {
      bonus /= std::sqrt(arm.visits + 1);
    }
    return (arm.sum + shared) / (arm.visits + shared_visits) + bonus;
  }

  Context<Plan>& context_;
};

}  // namespace riposte::detail::mc
