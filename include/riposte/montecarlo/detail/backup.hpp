#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include <riposte/core/detail/config.hpp>
#include <riposte/montecarlo/detail/context.hpp>
#include <riposte/montecarlo/detail/path.hpp>
#include <riposte/montecarlo/detail/rater.hpp>
#include <riposte/montecarlo/detail/selection.hpp>

namespace riposte::detail::mc {

/// The second half of an iteration: it carries rewards, proofs and estimates up a path.
template <class Plan>
class Backup {
  using Node = typename Plan::Node;
  using Edge = typename Plan::Edge;
  using Reward = typename Plan::Reward;

 public:
  /// `verdict` is the leaf's, if it has one.
  Backup(Context<Plan>& context, Path<Plan>& path, const Verdict<Reward>* verdict)
      : context_(context), path_(path), has_verdict_(verdict != nullptr) {
    if (has_verdict_) verdict_ = *verdict;
  }

  /// Leaves in the path the steps whose runs go on. Returns the rewards that the first step got.
  [[nodiscard, RIPOSTE_INLINE]] const Reward* run() {
    const Reward* rewards =
        verdict_.is_solved() ? verdict_.terminal->rewards : context_.rewards.data();
    auto& steps = path_.steps;
    if constexpr (Plan::has_playout_hints) {
      if (context_.amaf.recent() != nullptr) remember_playout(context_, path_, rewards);
    }
    std::size_t held = 0;
    while (held < steps.size() && steps[held].own.count() + 1 < steps[held].run) ++held;
    for (std::size_t at = steps.size(); at-- > 0;) {
      Step<Plan>& step = steps[at];
      const Reward own = step.side == chance ? 0 : rewards[step.side];
      step.own.add(own);
      if constexpr (Plan::is_hidden) reward_arm(step, own);
      if (step.stand_in != nullptr) rewards = step.stand_in->rewards;
      if constexpr (Plan::is_graph) {
        const Player before = at == 0 ? chance : steps[at - 1].side;
        step.above.add(before == chance ? 0 : rewards[before]);
      }
      if (at < held && (at + 1 < steps.size() || !verdict_.is_solved())) continue;
      commit_last(&own);
      if (at > 0 && verdict_.is_solved()) rewards = verdict_.terminal->rewards;
    }
    return rewards;
  }

  /// Ends the runs that are left, or gives up a descent that has no rewards.
  [[RIPOSTE_NOINLINE]] void release() {
    while (!path_.steps.empty()) commit_last(nullptr);
  }

 private:
  void reward_arm(const Step<Plan>& step, Reward reward) {
    if (step.arm == InformationSets::none) return;
    context_.sets.arm(step.arm).add(context_.range(step.side).share(reward));
  }

  /// Writes the last step's run to the tree. `latest` is this iteration's reward for its side.
  void commit_last([[maybe_unused]] const Reward* latest) {
    const Step<Plan>& step = path_.steps.back();
    Node& node = *step.node;
    const auto guard = context_.lock(node);
    Edge& edge = node.edges[step.index];
    edge.virtual_losses = static_cast<std::uint16_t>(edge.virtual_losses - step.run);
    if (step.own.count() > 0) update_means(node, edge, step);
    if constexpr (!Plan::is_hidden) update_verdicts(node, edge, step.side);
    if constexpr (Plan::has_playout_hints) {
      if (step.side != chance) update_ratings(node, step, latest);
      estimator_ = node.is_inspected && context_.gauge.is_on() ? step.side : chance;
      estimate_ = node.hints.best_estimate;
      stake_ = node.hints.estimate_stake;
    }
    path_.steps.pop_back();
  }

  [[RIPOSTE_INLINE]] void update_means(Node& node, Edge& edge, const Step<Plan>& step) {
    node.visits += step.own.count();
    edge.visits += step.own.count();
    if (step.side != chance) {
      step.own.merge_into(edge.mean, edge.visits);
      set_bonus_factor(edge);
    }
    if constexpr (Plan::is_graph) {
      // The node below knows more than this edge, if other lines reach it too.
      if (visits_ > edge.visits) edge.mean = mean_;
      step.above.merge_into(node.mean, node.visits);
      visits_ = node.visits;
      mean_ = node.mean;
    }
  }

  [[RIPOSTE_INLINE]] void update_verdicts(Node& node, Edge& edge, Player side) {
    if (verdict_.is_solved() || edge.is_solved() || node.is_solved() || path_.seeks_distance) {
      context_.solver.pass_up(node, edge, has_verdict_ ? verdict_ : edge, side,
                              static_cast<int>(path_.steps.size()) - 1, path_.seeks_distance);
    }
    verdict_ = node;
    has_verdict_ = true;
  }

  [[RIPOSTE_INLINE]] void update_ratings(Node& node, const Step<Plan>& step, const Reward* latest) {
    const RewardRange<Reward>& range = context_.range(step.side);
    if (latest != nullptr) context_.amaf.update(node, step.index, range.share(*latest));
    rate_edge(node, step.index, range);
    if (node.is_inspected && estimator_ != chance) update_estimates(node, step);
  }

  /// Implicit minimax: an edge's estimate is that of the best edge below it.
  void update_estimates(Node& node, const Step<Plan>& step) const {
    const float estimate = step.side == estimator_ ? estimate_ : rounded(stake_ - estimate_);
    float& best = node.hints.best_estimate;
    const bool was_best = std::exchange(node.rating(step.index).estimate(), estimate) == best;
    if (estimate < best && !was_best) return;
    const bool has_fallen = estimate < best;
    best = estimate;
    for (std::size_t index = 0; has_fallen && index < node.size; ++index)
      best = std::max(best, node.rating(index).estimate());
  }

  Context<Plan>& context_;
  Path<Plan>& path_;

  // What was read from the node below the next step, while that node was locked.
  Verdict<Reward> verdict_;
  bool has_verdict_;
  std::uint32_t visits_ = 0;
  Reward mean_ = 0;
  /// For whom `estimate_` is, or `chance` if there is none.
  Player estimator_ = chance;
  float estimate_ = 0;
  float stake_ = 0;
};

}  // namespace riposte::detail::mc
