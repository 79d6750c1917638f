#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <ranges>
#include <vector>

#include <riposte/montecarlo/detail/expansion.hpp>
#include <riposte/montecarlo/detail/selection.hpp>

// How a prediction enters the tree.
namespace riposte::detail::mc {

/// Sets the context's rewards.
template <class Plan, class Values>
void take_values(Context<Plan>& context, Values&& values) {
  std::size_t count = 0;
  for (const auto value : values) {
    if (std::isnan(static_cast<double>(value))) fail("the evaluator gave a value that is NaN");
    if (count < context.rewards.size())
      context.set_reward(count, reward_of(static_cast<double>(value)));
    ++count;
  }
  if (count != context.rewards.size()) fail("the evaluator must give one value for each player");
}

/// Gives a new node the legal moves of `state`, with their priors, and the context's reward as
/// their first mean. False if the tree has no room for them.
template <class Plan, class Priors>
[[nodiscard]] bool take_priors(Context<Plan>& context, typename Plan::Node& node,
                               const StateOf<typename Plan::Game>& state, Priors&& priors,
                               Player side) {
  double total = 0;
  std::size_t given = 0;
  for (const auto prior : priors) {
    if (!(prior >= 0)) fail("the evaluator gave a prior that is negative or NaN");
    total += static_cast<double>(prior);
    ++given;
  }
  if (!std::isfinite(total)) fail("the evaluator gave an infinite prior");
  std::size_t moves = 0;
  if (!for_each_legal(context, node, state, [&](std::size_t) { ++moves; })) return false;
  if (given != 0 && given != moves) {
    fail("the evaluator must give one prior for each move, or none");
  }

  // A little is spread evenly, so that no move is ruled out for good.
  const double even = total > 0 ? 0.01 : 1;
  auto next = std::ranges::begin(priors);
  return for_each_legal(context, node, state, [&](std::size_t index) {
    typename Plan::Edge& edge = node.edges[index];
    const double part = total > 0 ? static_cast<double>(*next++) / total : 0;
    edge.hints.prior =
        static_cast<float>(rounded((1 - even) * part) + even / static_cast<double>(moves));
    edge.mean = context.rewards[static_cast<std::size_t>(side)];
    set_bonus_factor(edge);
  });
}

/// Gives `share` of a node's priors to Dirichlet noise whose concentrations add up to 10, as
/// AlphaZero's roughly do. It breaks a stick, which needs no logarithm: each piece is the least of
/// ten uniform parts of what is left, and goes to a random move.
template <class Node>
void add_noise(Node& node, double share, Rng& rng) {
  constexpr int concentration = 10;
  constexpr int pieces = 128;
  for (auto& edge : node)
    edge.hints.prior = static_cast<float>((1 - share) * static_cast<double>(edge.hints.prior));
  for (int piece = 0; piece < pieces; ++piece) {
    double part = 1;
    for (int draw = 0; draw < concentration; ++draw) part = std::min(part, rng.unit());
    part = rounded(part * share);
    share -= part;
    node.edges[rng.below(node.size)].hints.prior += rounded(static_cast<float>(part));
  }
}

/// Holds the option `.noise` on the root's priors for one search, so that a kept tree gets the
/// true ones back.
template <class Plan>
class RootNoise {
 public:
  RootNoise(const SharedSearch<Plan>& search, [[maybe_unused]] Rng rng) : root_(search.root()) {
    if constexpr (Plan::is_guided) {
      if (search.options.noise == 0 || search.chooser == chance) return;
      for (const auto& edge : root_) priors_.push_back(edge.hints.prior);
      add_noise(root_, search.options.noise, rng);
      for (auto& edge : root_) set_prior(edge, edge.hints.prior);
    }
  }
  RootNoise(const RootNoise&) = delete;
  RootNoise& operator=(const RootNoise&) = delete;
  ~RootNoise() {
    if constexpr (Plan::is_guided) {
      for (std::size_t at = 0; at < priors_.size(); ++at) set_prior(root_.edges[at], priors_[at]);
    }
  }

 private:
  static void set_prior(typename Plan::Edge& edge, float prior) {
    edge.hints.prior = prior;
    if (!edge.is_solved()) set_bonus_factor(edge);
  }

  typename Plan::Node& root_;
  std::vector<float> priors_;
};

}  // namespace riposte::detail::mc
