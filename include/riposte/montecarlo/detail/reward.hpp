#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

#include <riposte/core/concepts.hpp>
#include <riposte/core/detail/wide_real.hpp>

// A reward is a score made safe to add up: finite, and scaled down to leave room for long sums.
namespace riposte::detail::mc {

inline constexpr double reward_per_score = 0x1p-48;

template <ScoreType Score>
inline constexpr bool fits_double = std::numeric_limits<Score>::digits <= DBL_MANT_DIG;

/// A `double`, unless that would round the scores.
template <ScoreType Score>
using RewardFor = std::conditional_t<fits_double<Score>, double, WideReal>;

template <ScoreType Score>
[[nodiscard]] RewardFor<Score> reward_of(Score score) {
  if constexpr (std::floating_point<Score>) {
    // Beyond every finite double, so that `score_of` makes it infinite again.
    constexpr double infinite = std::numeric_limits<double>::max() * reward_per_score * 2;
    const auto reward = std::clamp<std::common_type_t<Score, double>>(score * reward_per_score,
                                                                      -infinite, infinite);
    if constexpr (fits_double<Score>) {
      return static_cast<double>(reward);
    } else {
      return WideReal::of(reward);
    }
  } else if constexpr (fits_double<Score>) {
    return static_cast<double>(score) * reward_per_score;
  } else {
    return WideReal::of(score) * reward_per_score;
  }
}

template <class Reward>
[[nodiscard]] double score_of(Reward reward) {
  return static_cast<double>(reward) / reward_per_score;
}

/// 1 if `one` is the greater, -1 if `other` is, and otherwise 0.
template <class T>
[[nodiscard]] int sign(T one, T other) {
  return (one > other ? 1 : 0) - (one < other ? 1 : 0);
}

/// The lowest and highest of some rewards.
template <class Reward>
struct RewardRange {
  Reward lowest = std::numeric_limits<double>::infinity();
  Reward highest = -std::numeric_limits<double>::infinity();
  /// The scale of exploration. Never 0, so that moves which have all scored alike are tried in
  /// turn.
  double width = 1;
  double inverse_width = 1;
  Reward origin = 0;

  void include(Reward reward) {
    if (reward >= lowest && reward <= highest) return;
    lowest = std::min(lowest, reward);
    highest = std::max(highest, reward);
    width = highest > lowest ? static_cast<double>(highest - lowest)
                             : std::max(std::abs(static_cast<double>(reward)), 1.0);
    origin = lowest;
    inverse_width = std::min(1 / width, std::numeric_limits<double>::max());
  }

  void include(const RewardRange& other) {
    if (other.lowest > other.highest) return;
    include(other.lowest);
    include(other.highest);
  }

  /// 0 for the lowest reward and 1 for the highest, or for one beyond them from another thread.
  [[nodiscard, RIPOSTE_INLINE]] double share(Reward reward) const {
    return std::min(std::max(static_cast<double>(reward - origin) * inverse_width, 0.0), 1.0);
  }
};

template <class Reward>
class RewardSum {
 public:
  [[nodiscard]] std::uint64_t count() const { return count_; }

  void add(Reward reward) {
    sum_ = sum_ + reward;
    ++count_;
    range_.include(reward);
  }

  RewardSum& operator+=(const RewardSum& other) {
    if (other.count_ == 0) return *this;
    sum_ = sum_ + other.sum_;
    count_ += other.count_;
    range_.include(other.range_);
    return *this;
  }

  /// Rounding never takes it outside the rewards, so the mean of equal ones is exact.
  [[nodiscard]] Reward mean_or(Reward fallback) const {
    if (count_ == 0) return fallback;
    return std::clamp(sum_ / static_cast<double>(count_), range_.lowest, range_.highest);
  }

 private:
  Reward sum_ = 0;
  std::uint64_t count_ = 0;
  RewardRange<Reward> range_;
};

}  // namespace riposte::detail::mc
