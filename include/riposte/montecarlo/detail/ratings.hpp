#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

#include <riposte/core/detail/config.hpp>
#include <riposte/montecarlo/detail/lanes.hpp>

namespace riposte::detail::mc {

/// What a search by playouts reads to choose among four edges, laid out for vector instructions.
/// Rewards are on the scale of `RewardRange::share`.
struct Ratings {
  static constexpr float untried_bonus = 2;
  static constexpr float no_estimate = -1e35F;

  /// The edge's own, with its virtual losses.
  Floats visits{};
  Floats sum{};
  Floats bonus_factor{untried_bonus, untried_bonus, untried_bonus, untried_bonus};
  /// All moves as first: the playouts in which the chooser made this move, now or later.
  Floats amaf_visits{1, 1, 1, 1};
  Floats amaf_sum{};
  /// The minimax value of the game's own estimates below, for the chooser.
  Floats estimate{no_estimate, no_estimate, no_estimate, no_estimate};
  /// Names the move and its chooser.
  std::array<std::uint16_t, lane_count> code{};

  [[nodiscard]] static constexpr std::size_t needed_for(std::size_t edges) {
    return (edges + lane_count - 1) / lane_count;
  }
};

/// One edge's part of its node's `Ratings`.
class Rating {
 public:
  Rating(Ratings* all, std::size_t index)
      : block_(all[index / lane_count]), lane_(index % lane_count) {}

  [[nodiscard]] float visits() const { return block_.visits[lane_]; }
  [[nodiscard]] float mean() const { return rounded(block_.sum[lane_] / visits()); }
  [[nodiscard]] float& amaf_visits() const { return block_.amaf_visits[lane_]; }
  [[nodiscard]] float& amaf_sum() const { return block_.amaf_sum[lane_]; }
  [[nodiscard]] float amaf_mean() const { return rounded(amaf_sum() / amaf_visits()); }
  [[nodiscard]] float& estimate() const { return block_.estimate[lane_]; }
  [[nodiscard]] std::uint16_t& code() const { return block_.code[lane_]; }

  [[RIPOSTE_INLINE]] void set(std::uint32_t visits, std::uint32_t virtual_losses,
                              double mean) const {
    const float all = rounded(static_cast<float>(visits + virtual_losses));
    block_.visits[lane_] = all;
    block_.sum[lane_] = static_cast<float>(mean * visits);
    block_.bonus_factor[lane_] = all == 0 ? Ratings::untried_bonus : std::sqrt(rounded(1 / all));
  }

  /// So many visits that nothing else counts.
  void fix(double value) const {
    constexpr float certain = 0x1p60F;
    block_.visits[lane_] = certain;
    block_.bonus_factor[lane_] = 0;
    block_.sum[lane_] = static_cast<float>(value * static_cast<double>(certain));
  }

 private:
  Ratings& block_;
  std::size_t lane_;
};

/// UCT's bound on a blend of an edge's mean, its AMAF mean and its estimate.
struct BlendedBound {
  /// The weight of exploration, times the `parent_factor`.
  float exploration;
  /// 1 over the most visits that an AMAF mean may count for. It nears that by Silver's schedule.
  float amaf_bias;
  float estimate_weight;
  /// An estimate that is this far below the best one gets half of its weight.
  float estimate_spread;
  float best_estimate;

  [[nodiscard, RIPOSTE_INLINE]] Lanes operator()(const Ratings& block) const {
    const Lanes amaf_visits = lanes(block.amaf_visits);
    const Lanes boost = all_lanes(1) + times(amaf_visits, all_lanes(amaf_bias));
    const Lanes bounds = (times(boost, lanes(block.sum)) + lanes(block.amaf_sum)) /
                             (times(boost, lanes(block.visits)) + amaf_visits) +
                         times(all_lanes(exploration), lanes(block.bonus_factor));
    if (estimate_weight == 0) return bounds;
    const Lanes spread = all_lanes(estimate_spread);
    const Lanes behind = all_lanes(best_estimate) - lanes(block.estimate);
    return bounds + times(all_lanes(estimate_weight), spread / (spread + behind));
  }

  [[nodiscard]] float of(const Ratings* all, std::size_t index) const {
    return floats((*this)(all[index / lane_count]))[index % lane_count];
  }

  /// The index of an edge with the highest bound.
  [[nodiscard, RIPOSTE_INLINE]] std::size_t highest(std::span<const Ratings> all) const {
    Lanes tops = (*this)(all[0]);
    Lanes indices{0, 1, 2, 3};
    Lanes winners = indices;
    for (const Ratings& block : all.subspan(1)) {
      const Lanes bounds = (*this)(block);
      indices = indices + all_lanes(lane_count);
      winners = if_greater(bounds, tops, indices, winners);
      tops = if_greater(bounds, tops, bounds, tops);
    }
    const auto keep_higher = [&](Lanes rivals, Lanes their_indices) RIPOSTE_INLINE_LAMBDA {
      winners = if_greater(rivals, tops, their_indices, winners);
      tops = if_greater(rivals, tops, rivals, tops);
    };
    keep_higher(Lanes{tops[2], tops[3], tops[0], tops[1]},
                Lanes{winners[2], winners[3], winners[0], winners[1]});
    keep_higher(all_lanes(tops[1]), all_lanes(winners[1]));
    return static_cast<std::size_t>(static_cast<int>(winners[0]));
  }
};

}  // namespace riposte::detail::mc
