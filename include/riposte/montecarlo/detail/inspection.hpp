#pragma once

#include <algorithm>
#include <cstddef>

#include <riposte/montecarlo/detail/context.hpp>

namespace riposte::detail::mc {

/// Gives the edges of a node the game's estimates of their successors.
template <class Plan>
class FirstEstimates {
 public:
  FirstEstimates(Context<Plan>& context, typename Plan::Node& node, Player side)
      : context_(context), node_(node), side_(side) {}

  void add(std::size_t index, const StateOf<typename Plan::Game>& after) {
    const float estimate =
        repeats(context_.game(), after) ? 0 : estimate_of(context_.reward(after, side_));
    node_.rating(index).estimate() = estimate;
    best_ = std::max(best_, estimate);
    // A result may be on a far larger scale than the estimates.
    if (context_.game().is_over(after)) return;
    open_best_ = std::max(open_best_, estimate);
    open_sum_ += static_cast<double>(estimate);
    ++open_count_;
  }

  /// `side_before` chose to go to the node.
  void finish(Player side_before) {
    node_.hints.best_estimate = best_;
    if (open_count_ > 1)
      context_.gauge.add_spread(static_cast<double>(open_best_) - open_sum_ / open_count_);
    if (side_before == chance || side_before == side_) return;
    node_.hints.estimate_stake = estimate_of(context_.reward(*context_.state, side_) +
                                             context_.reward(*context_.state, side_before));
  }

 private:
  Context<Plan>& context_;
  typename Plan::Node& node_;
  Player side_;
  float best_ = Ratings::no_estimate;
  float open_best_ = Ratings::no_estimate;
  double open_sum_ = 0;
  double open_count_ = 0;
};

/// Looks at each successor of the context's state, whose node this is. Returns the index of a move
/// that wins at once, or `node.size`.
template <class Plan>
[[nodiscard, RIPOSTE_NOINLINE]] std::size_t inspect(Context<Plan>& context,
                                                    typename Plan::Node& node, Player side,
                                                    [[maybe_unused]] Player side_before) {
  node.is_inspected = true;
  [[maybe_unused]] FirstEstimates<Plan> estimates(context, node, side);
  std::size_t win = node.size;
  for (std::size_t index = 0; index < node.size; ++index) {
    const auto wins = [&](const StateOf<typename Plan::Game>& after) {
      if constexpr (Plan::has_estimates) estimates.add(index, after);
      return has_won(context.game(), after, side);
    };
    const auto& edge = node.edges[index];
    if (context.walker.visit(*context.state, edge.label, wins) && !edge.is_solved())
      win = std::min(win, index);
  }
  if constexpr (Plan::has_estimates) estimates.finish(side_before);
  return win;
}

}  // namespace riposte::detail::mc
