#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <riposte/core/detail/config.hpp>
#include <riposte/montecarlo/detail/information_sets.hpp>
#include <riposte/montecarlo/detail/node.hpp>

namespace riposte::detail::mc {

/// The mean of a few rewards, which is exact if they are equal.
template <class Reward>
class RunMean {
 public:
  [[nodiscard]] std::uint32_t count() const { return count_; }

  [[RIPOSTE_INLINE]] void add(Reward reward) {
    if (count_++ == 0) first_ = reward;
    excess_ += static_cast<double>(reward - first_);
  }

  /// Merges them into the mean of `total` rewards, which counts them already.
  [[RIPOSTE_INLINE]] void merge_into(Reward& mean, std::uint32_t total) const {
    if (total == count_) mean = first_;
    const double gap = rounded(static_cast<double>(first_ - mean) * count_) + excess_;
    mean = mean + gap / total;
  }

 private:
  Reward first_ = 0;
  double excess_ = 0;
  std::uint32_t count_ = 0;
};

/// One edge of a descent.
template <class Plan>
struct Step {
  using Reward = typename Plan::Reward;

  typename Plan::Node* node;
  /// Where it leads, if that was expanded when it was taken.
  typename Plan::Node* next = nullptr;
  std::uint32_t index = 0;
  /// Who chose it, or `chance`.
  Player side = chance;
  /// How many iterations in a row take it, and are backed up together.
  std::uint32_t run = 1;
  /// Its place in the `InformationSets`, if the mover's has one.
  std::uint32_t arm = InformationSets::none;
  /// Set if a solved edge was better, and this one was taken only to solve it too: the result that
  /// the steps above get in place of this one's.
  const Terminal<Reward>* stand_in = nullptr;
  /// The run's rewards so far, for `side` and for the side of the step before.
  RunMean<Reward> own{};
  RunMean<Reward> above{};
};

/// Where a descent stands in one tree: at the end of an edge, or at the root.
template <class Plan>
struct Cursor {
  /// Null if the state is not expanded, or play has left the tree.
  typename Plan::Node* node = nullptr;
  /// Null at the root, and once play has left the tree.
  typename Plan::Node* parent = nullptr;
  std::uint32_t index = 0;
  /// Who chose that edge, its visits and its mean.
  Player side = chance;
  std::uint32_t visits = 0;
  typename Plan::Reward mean = 0;
};

/// One descent, from the root to a leaf.
template <class Plan>
struct Path {
  std::vector<Step<Plan>> steps;
  /// In the tree of the player to move.
  Cursor<Plan> leaf;
  /// Which sample of a `SecretChoice` it started from.
  std::size_t sample = 0;
  /// The moves made.
  int depth = 0;
  /// Whether it seeks the root's distance, so that its nodes need their `win_bounds`.
  bool seeks_distance = false;
};

}  // namespace riposte::detail::mc
