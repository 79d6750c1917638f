#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <riposte/core/detail/config.hpp>
#include <riposte/montecarlo/detail/move_codes.hpp>
#include <riposte/montecarlo/detail/ratings.hpp>
#include <riposte/montecarlo/detail/recent_playouts.hpp>

namespace riposte::detail::mc {

/// One thread's side of RAVE: which moves this iteration has made, and how far a move's worth
/// later in the game tells its worth now. About +500 Elo in Hex.
class Amaf {
 public:
  /// Notes moves. It is passed by value, so that a playout keeps it in registers.
  struct Marker {
    float* stamps;
    float stamp;
    /// Null unless the recent playouts are kept.
    std::uint64_t* page;
    std::uint64_t bit;

    void mark(std::uint16_t code) const {
      stamps[code] = stamp;
      if (page != nullptr) page[code] |= bit;
    }
  };

  explicit Amaf(std::size_t players) : recent_(players) {}

  /// The most visits of an edge's own that its AMAF mean may count for, at a node with `moves`
  /// edges. The more there are, the fewer visits each can expect, and the more it must borrow.
  [[nodiscard]] double weight(double moves) const {
    return std::max(moves * moves * trust_, least_weight);
  }

  [[nodiscard]] Marker marker() {
    return {stamps_.data(), stamp_, keeps_recent_ ? recent_.page() : nullptr, recent_.bit()};
  }

  /// Null unless this iteration is to be remembered there.
  [[nodiscard]] RecentPlayouts* recent() { return keeps_recent_ ? &recent_ : nullptr; }

  /// In a short, narrow game a new node soon knows its moves by itself.
  void start_iteration(bool is_sharp) {
    keeps_recent_ = !is_sharp && coverage_ < most_coverage;
    if (keeps_recent_) recent_.start_iteration();
    if (++stamp_ < exact_in_a_float) return;
    stamps_.assign(move_code_count, 0);
    stamp_ = 1;
  }

  /// Credits `share`, a reward from 0 to 1, to each edge whose move was made from `node` on.
  template <class Node>
  void update(Node& node, std::size_t taken, double share) {
    if (node.visits >= exact_in_a_float) return;
    const float* const made = stamps_.data();
    stamps_[node.rating(taken).code()] = stamp_;
    if (node.visits % 4 == 0)
      check(node.rating(taken), node.rating(taken + 1 < node.size ? taken + 1 : 0), share);
    const Lanes reward = all_lanes(rounded(static_cast<float>(share)));
    const Lanes earlier = all_lanes(stamp_ - 1);
    for (Ratings& block : node.ratings()) {
      const Lanes stamps{made[block.code[0]], made[block.code[1]], made[block.code[2]],
                         made[block.code[3]]};
      const auto if_made = [&](Lanes gain) { return if_greater(stamps, earlier, gain, Lanes{}); };
      block.amaf_visits = floats(lanes(block.amaf_visits) + if_made(all_lanes(1)));
      block.amaf_sum = floats(lanes(block.amaf_sum) + if_made(reward));
    }
  }

 private:
  static constexpr std::uint32_t exact_in_a_float = 1U << 24U;
  static constexpr double weight_per_odds = 0.5;
  static constexpr double least_weight = 0.25;
  static constexpr double most_coverage = 0.8;
  static constexpr float most_checked_visits = 64;

  /// Fits the share of the way from an edge's own mean to its AMAF mean at which the next reward
  /// lies, by least squares. Its odds are the trust. But a move that nearly every playout makes has
  /// its node's mean, which fits well and tells no move from another, so that lowers the trust.
  /// In Kalah that is worth about 70 Elo.
  void check(Rating rating, Rating sibling, double share) {
    coverage_ += ((stamps_[sibling.code()] == stamp_ ? 1 : 0) - coverage_) / 32;
    if (rating.visits() < 3 || rating.visits() > most_checked_visits) return;
    const auto mean = static_cast<double>(rating.mean());
    const double pull = static_cast<double>(rating.amaf_mean()) - mean;
    products_ += rounded(pull * (share - mean));
    squares_ += rounded(pull * pull);
    const double fit = std::clamp(products_ / squares_, 0.01, 0.9);
    const double rarity = std::min(2 * (1 - coverage_), 1.0);
    trust_ = weight_per_odds * fit / (1 - fit) * rarity * rarity;
  }

  /// How often a move that was not chosen is made later.
  double coverage_ = 0.5;
  // A fit of 0.8 to begin with, which some hundreds of checks outweigh.
  double products_ = 3.2;
  double squares_ = 4;
  double trust_ = 4 * weight_per_odds;

  RecentPlayouts recent_;
  bool keeps_recent_ = false;
  /// For each move, the last iteration that made it.
  std::vector<float> stamps_ = std::vector<float>(move_code_count);
  float stamp_ = 0;
};

}  // namespace riposte::detail::mc
