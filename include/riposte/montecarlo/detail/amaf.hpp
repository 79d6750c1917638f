#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <riposte/core/detail/config.hpp>
#include <riposte/montecarlo/detail/move_codes.hpp>
#include <riposte/montecarlo/detail/ratings.hpp>

namespace riposte::detail::mc {

/// One thread's side of RAVE: which moves this iteration has made, and how far a move's worth
/// later in the game tells its worth now.
class Amaf {
 public:
  /// Notes moves. It is passed by value, so that a playout keeps it in registers.
  struct Marker {
    float* stamps;
    float stamp;

    void mark(std::uint16_t code) const { stamps[code] = stamp; }
  };

  /// The most visits of an edge's own that its AMAF mean may count for, at a node with `moves`
  /// edges. The more there are, the fewer visits each can expect, and the more it must borrow.
  [[nodiscard]] double weight(double moves) const { return rounded(moves * moves * trust_); }

  [[nodiscard]] Marker marker() { return {stamps_.data(), stamp_}; }

  void start_iteration() {
    if (++stamp_ < exact_in_a_float) return;
    std::fill(stamps_.begin(), stamps_.end(), 0.0F);
    stamp_ = 1;
  }

  /// Credits `share`, a reward from 0 to 1, to each edge whose move was made from `node` on.
  template <class Node>
  void update(Node& node, std::size_t taken, double share) {
    if (node.visits >= exact_in_a_float) return;
    const Marker made = marker();
    made.mark(node.rating(taken).code());
    if (node.visits % 4 == 0) check(node.rating(taken), share);
    const Lanes reward = all_lanes(rounded(static_cast<float>(share)));
    const Lanes earlier = all_lanes(stamp_ - 1);
    for (Ratings& block : node.ratings()) {
      const Lanes stamps{made.stamps[block.code[0]], made.stamps[block.code[1]],
                         made.stamps[block.code[2]], made.stamps[block.code[3]]};
      const auto if_made = [&](Lanes gain) { return if_greater(stamps, earlier, gain, Lanes{}); };
      block.amaf_visits = floats(lanes(block.amaf_visits) + if_made(all_lanes(1)));
      block.amaf_sum = floats(lanes(block.amaf_sum) + if_made(reward));
    }
  }

 private:
  static constexpr std::uint32_t exact_in_a_float = 1U << 24U;
  static constexpr double weight_per_odds = 0.5;
  static constexpr float most_checked_visits = 64;

  /// Fits the share of the way from an edge's own mean to its AMAF mean at which the next reward
  /// lies, by least squares. Its odds are the trust.
  void check(Rating rating, double share) {
    if (rating.visits() < 3 || rating.visits() > most_checked_visits) return;
    const auto mean = static_cast<double>(rating.mean());
    const double pull = static_cast<double>(rating.amaf_mean()) - mean;
    products_ += rounded(pull * (share - mean));
    squares_ += rounded(pull * pull);
    const double fit = std::clamp(products_ / squares_, 0.01, 0.9);
    trust_ = weight_per_odds * fit / (1 - fit);
  }

  // A fit of 0.8 to begin with, which some hundreds of checks outweigh.
  double products_ = 3.2;
  double squares_ = 4;
  double trust_ = 4 * weight_per_odds;

  /// For each move, the last iteration that made it.
  std::vector<float> stamps_ = std::vector<float>(move_code_count);
  float stamp_ = 0;
};

}  // namespace riposte::detail::mc
