#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <memory>

#include <riposte/montecarlo/detail/context.hpp>
#include <riposte/montecarlo/detail/path.hpp>

// How the `Ratings` of a search by playouts begin, and follow their edges.
namespace riposte::detail::mc {

inline constexpr double priority_weight = 0.5;
/// The most AMAF visits that a new edge gets from the recent playouts.
inline constexpr double most_inherited_visits = 300;

/// Copies an edge's own statistics to its rating.
template <class Node, class Reward>
[[RIPOSTE_INLINE]] inline void rate_edge(Node& node, std::size_t index,
                                         const RewardRange<Reward>& range) {
  const auto& edge = node.edges[index];
  if (edge.is_solved()) return node.rating(index).fix(range.share(edge.mean));
  node.rating(index).set(edge.visits, edge.virtual_losses,
                         edge.visits == 0 ? 0 : range.share(edge.mean));
}

/// The same for all edges, if the range of the rewards has grown since they were rated.
template <class Node, class Reward>
[[RIPOSTE_INLINE]] inline void follow_range(Node& node, const RewardRange<Reward>& range) {
  if (std::abs(node.hints.range_width - range.width) <= range.width / 256) return;
  node.hints.range_width = range.width;
  for (std::size_t index = 0; index < node.size; ++index) rate_edge(node, index, range);
}

/// Holds back the moves with a lower `priority` for their first few visits. About +50 Elo in
/// Connect Four.
template <class Plan>
void weigh_priorities(Context<Plan>& context, typename Plan::Node& node) {
  float lowest = std::numeric_limits<float>::max();
  float highest = std::numeric_limits<float>::lowest();
  for (std::size_t index = 0; index < node.size; ++index) {
    const auto priority = context.game().priority(*context.state, node.edges[index].label);
    const float kept = node.rating(index).estimate() = rounded(static_cast<float>(priority));
    lowest = std::min(lowest, kept);
    highest = std::max(highest, kept);
  }
  for (std::size_t index = 0; index < node.size; ++index) {
    const Rating rating = node.rating(index);
    const double behind = static_cast<double>(highest) - static_cast<double>(rating.estimate());
    const double width = static_cast<double>(highest) - static_cast<double>(lowest) + 1;
    rating.amaf_sum() -= rounded(static_cast<float>(priority_weight * behind / width));
  }
}

/// Completes this iteration's entry in the recent playouts. A reward between the lowest and the
/// highest counts as a win with the odds of its share.
template <class Plan>
[[RIPOSTE_NOINLINE]] void remember_playout(Context<Plan>& context, const Path<Plan>& path,
                                           const typename Plan::Reward* rewards) {
  RecentPlayouts& recent = *context.amaf.recent();
  for (const Step<Plan>& step : path.steps) {
    if (step.side != chance) recent.page()[step.node->rating(step.index).code()] |= recent.bit();
  }
  const double bar = context.rng.unit();
  for (std::size_t side = 0; side < context.ranges.size(); ++side) {
    if (context.ranges[side].share(rewards[side]) > bar) recent.add_win(side);
  }
}

/// Starts a new node's AMAF means from the recent playouts that made all the moves of `path`.
template <class Plan>
void inherit_amaf(const RecentPlayouts& recent, typename Plan::Node& node, Player side,
                  const Path<Plan>& path) {
  RecentPlayouts::Selection alike = RecentPlayouts::all();
  for (const Step<Plan>& step : path.steps) {
    if (step.side != chance) recent.narrow(alike, step.node->rating(step.index).code());
  }
  for (std::size_t index = 0; index < node.size; ++index) {
    const Rating rating = node.rating(index);
    const auto [count, wins] = recent.tally(alike, rating.code(), side);
    const double weight = most_inherited_visits / (most_inherited_visits + count);
    rating.amaf_visits() += rounded(static_cast<float>(weight * count));
    rating.amaf_sum() += rounded(static_cast<float>(weight * wins));
  }
}

/// Gives a new node its ratings. Each move starts with one win, so that it gets tried, less a
/// little noise, so that the first visits are spread over all the moves. `path` leads
/// to it, or is null for the root. False if there is no room.
template <class Plan>
[[nodiscard]] bool start_ratings(Context<Plan>& context, typename Plan::Node& node, Player side,
                                 const Path<Plan>* path) {
  const std::size_t blocks = Ratings::needed_for(node.size);
  auto* const ratings = context.store.arena().template take<Ratings>(blocks);
  if (ratings == nullptr) return false;
  node.hints.ratings = ratings;
  node.hints.range_width = context.range(side).width;
  std::uninitialized_default_construct_n(ratings, blocks);
  auto& numbers = context.shared.tree.numbers;
  auto noise = static_cast<std::uint32_t>(context.rng());
  for (std::size_t index = 0; index < node.size; ++index) {
    const auto& move = node.edges[index].label;
    numbers.introduce(move, context.shared.is_shared);
    node.rating(index).code() = move_code(numbers.of(move), side);
    noise += 0x9e3779b9U;
    node.rating(index).amaf_sum() = static_cast<float>((1U << 24U) - (noise >> 18U)) * 0x1p-24F;
  }
  for (std::size_t index = node.size; index < blocks * lane_count; ++index)
    node.rating(index).fix(-1e6);
  if constexpr (HasPriority<typename Plan::Game>) weigh_priorities(context, node);
  if (const RecentPlayouts* const recent = context.amaf.recent();
      recent != nullptr && path != nullptr)
    inherit_amaf(*recent, node, side, *path);
  return true;
}

}  // namespace riposte::detail::mc
