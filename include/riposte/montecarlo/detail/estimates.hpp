#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <riposte/core/detail/config.hpp>
#include <riposte/montecarlo/detail/correlation.hpp>
#include <riposte/montecarlo/detail/reward.hpp>

namespace riposte::detail::mc {

/// A reward as an edge keeps it for an estimate, with room to add a few up.
template <class Reward>
[[nodiscard]] float estimate_of(Reward reward) {
  constexpr double most = 1e30;
  return rounded(static_cast<float>(std::clamp(score_of(reward), -most, most)));
}

/// What one thread has seen of the scores that the game gives to unfinished states: how far apart
/// those of sibling moves are, and whether they foretell how playouts end. Estimates are worth
/// about 280 Elo in Kalah. In Othello with the opposite of a good one, this check saves 900.
class EstimateGauge {
 public:
  explicit EstimateGauge(bool is_wanted) : is_wanted_(is_wanted) {}

  /// Whether the estimates tell moves apart, and have not proved worthless.
  [[nodiscard]] bool is_on() const { return spread_ > 0 && correlation_ > 0; }

  /// Twice the usual distance of a move's estimate from the best one's.
  [[nodiscard]] float spread() const { return spread_; }

  /// What the best estimate adds to an edge's bound. It decides alone while a node has too many
  /// moves to try them.
  [[nodiscard]] double weight(double moves, double visits) const {
    if (!is_on()) return 0;
    const double wide = rounded(moves * moves);
    return weight_per_correlation * correlation_ *
           (1 + most_boost * wide / (wide + rounded(boost_decay * (visits + 4))));
  }

  void add_spread(double spread) {
    if (!is_wanted_) return;
    spread_sum_ += spread;
    spread_ = rounded(static_cast<float>(2 * spread_sum_ / ++spreads_));
  }

  /// Whether to pause this playout for `add_sample`. After the first ones, few are.
  [[nodiscard]] bool wants_sample() {
    ++playouts_;
    return spread_ > 0 && (playouts_ < 256 || playouts_ % 16 == 0);
  }

  /// `change` is how far the estimate had moved from the root's, in a playout that went on to give
  /// `share`, a reward from 0 to 1.
  [[RIPOSTE_NOINLINE]] void add_sample(double change, double share) {
    fit_.add(change / (std::abs(change) + static_cast<double>(spread_)), share);
    if (!fit_.has_slope()) return;
    correlation_ = (rounded(fit_.count() * fit_.value()) + first_correlation * first_samples) /
                   (fit_.count() + first_samples);
  }

 private:
  static constexpr double weight_per_correlation = 0.6;
  static constexpr double most_boost = 15;
  static constexpr double boost_decay = 64;
  /// Whoever wrote an estimate is believed at first, as if some samples had borne it out.
  static constexpr double first_correlation = 0.375;
  static constexpr double first_samples = 16;

  bool is_wanted_;
  float spread_ = 0;
  std::uint64_t playouts_ = 0;
  double spread_sum_ = 0;
  double spreads_ = 0;
  /// Of the estimates with the rewards.
  double correlation_ = first_correlation;
  Correlation fit_;
};

}  // namespace riposte::detail::mc
