#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <memory>

#include <riposte/montecarlo/detail/context.hpp>

// How the `Ratings` of a search by playouts begin, and follow their edges.
namespace riposte::detail::mc {

inline constexpr double priority_weight = 0.5;
inline constexpr float most_inherited_visits = 10;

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

/// Holds back the moves with a lower `priority` for their first few visits.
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

/// Starts each move from its AMAF mean at `ancestor`, where the same side chose, as GRAVE does.
template <class Node>
void inherit_amaf(Node& node, const Node& ancestor) {
  std::size_t start = 0;
  for (std::size_t index = 0; index < node.size; ++index) {
    const Rating rating = node.rating(index);
    const std::size_t found = find_from(start, ancestor.size, [&](std::size_t at) {
      return ancestor.rating(at).code() == rating.code();
    });
    if (found == ancestor.size) continue;
    start = found + 1;
    const Rating known = ancestor.rating(found);
    const float visits = std::min(known.amaf_visits(), most_inherited_visits);
    rating.amaf_visits() += visits;
    rating.amaf_sum() += rounded(visits * known.amaf_mean());
  }
}

/// Gives a new node its ratings. Each move starts with one win, so that it gets tried, less a
/// little noise, so that the first visits are spread over all the moves. False if there is no room.
template <class Plan>
[[nodiscard]] bool start_ratings(Context<Plan>& context, typename Plan::Node& node, Player side,
                                 typename Plan::Node* ancestor) {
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
  if (ancestor != nullptr) {
    const auto guard = context.lock(*ancestor);
    inherit_amaf(node, *ancestor);
  }
  return true;
}

}  // namespace riposte::detail::mc
