#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numbers>

#include <riposte/core/detail/config.hpp>
#include <riposte/core/random.hpp>
#include <riposte/montecarlo/detail/node.hpp>
#include <riposte/montecarlo/detail/reward.hpp>

// The upper confidence bounds by which a search chooses an edge. They are on the scale of
// `RewardRange::share`.
namespace riposte::detail::mc {

/// Close to sqrt(ln n), for n above 0: a float's bits are nearly its logarithm.
[[nodiscard]] inline double sqrt_log(std::uint32_t n) {
  constexpr auto one = std::bit_cast<std::uint32_t>(1.0F);
  constexpr float log_per_bit = std::numbers::ln2_v<float> / 0x1p23F;
  const std::uint32_t bits = std::bit_cast<std::uint32_t>(static_cast<float>(n)) - one;
  return static_cast<double>(
      rounded(std::sqrt(rounded(rounded(static_cast<float>(bits)) * log_per_bit))));
}

/// The factor of the exploration bonus that grows with the visits at which a move was available.
template <bool Guided>
[[nodiscard]] double parent_factor(std::uint32_t availability) {
  // PUCT's bonus is the smaller one, being shared out by the priors.
  constexpr double guided_boost = 2;
  return Guided ? guided_boost * std::sqrt(static_cast<double>(availability))
                : sqrt_log(availability);
}

/// Sets the factor of the bonus that shrinks with an edge's own visits.
template <class Label, class Reward, class Hints>
[[RIPOSTE_INLINE]] inline void set_bonus_factor(Edge<Label, Reward, Hints>& edge) {
  const float visits = rounded(static_cast<float>(edge.visits));
  if constexpr (std::same_as<typename Hints::OfEdge, Prior>) {
    edge.bonus_factor = edge.hints.prior / rounded(visits + 1);
  } else if constexpr (!std::same_as<Hints, PlayoutHints>) {
    edge.bonus_factor = std::sqrt(rounded(1 / visits));
  }
}

/// Whether a move has had fewer visits than it is owed, which grow with the square root of its
/// availability. UCT alone drops a move for good after a few unlucky playouts. The root owes more:
/// there a wasted visit skews no mean, and a missed move loses the game.
[[nodiscard]] inline bool is_starved(double visits, double availability, double siblings,
                                     bool at_root) {
  return visits * visits * siblings * (at_root ? siblings / 16 : 2) < availability;
}

/// Above every real bound, the more so the fewer the visits, and in a random order among equals.
[[nodiscard]] inline double starved_bound(std::uint32_t visits, Rng& rng) {
  return 1e300 / (visits + 1 + rng.unit());
}

/// A factor near 1 for the exploration of a player whose move is secret.
[[nodiscard]] inline double jitter(Rng& rng) { return 0.75 + 0.5 * rng.unit(); }

/// The index of the least visited edge whose proof is weaker than `proof`, or else 0.
template <class Node>
[[nodiscard]] std::size_t least_visited(const Node& node, Proof proof) {
  std::size_t least = 0;
  std::uint32_t fewest = std::numeric_limits<std::uint32_t>::max();
  for (std::size_t index = 0; index < node.size; ++index) {
    const auto& edge = node.edges[index];
    if (edge.proof < proof && edge.visits + edge.virtual_losses < fewest) {
      least = index;
      fewest = edge.visits + edge.virtual_losses;
    }
  }
  return least;
}

/// The first of the highest bounds that it is shown.
class Highest {
 public:
  explicit Highest(std::size_t otherwise) : index_(otherwise) {}

  [[nodiscard]] std::size_t index() const { return index_; }

  [[RIPOSTE_INLINE]] void consider(std::size_t index, double bound) {
    index_ = bound > bound_ ? index : index_;
    bound_ = bound > bound_ ? bound : bound_;
  }

 private:
  std::size_t index_;
  double bound_ = -std::numeric_limits<double>::infinity();
};

/// UCT's bound, or with a predictor PUCT's, less a penalty for virtual losses.
template <class Reward>
struct PlainBound {
  const RewardRange<Reward>& range;
  /// The weight of exploration, times the `parent_factor`.
  double exploration;

  template <class Edge>
  [[nodiscard, RIPOSTE_INLINE]] double operator()(const Edge& edge) const {
    const double bound =
        range.share(edge.mean) + rounded(exploration * static_cast<double>(edge.bonus_factor));
    if (edge.virtual_losses == 0) return bound;
    const double losses = edge.virtual_losses;
    return bound - (1 + rounded(exploration * static_cast<double>(edge.bonus_factor))) * losses /
                       (losses + edge.visits);
  }
};

}  // namespace riposte::detail::mc
