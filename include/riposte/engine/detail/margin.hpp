#pragma once

#include <algorithm>

namespace riposte::detail::engine {

/// How far an estimate must lie outside a window before a search is unlikely to bring it back. It
/// is measured from the searches that it lets through, so scores may be on any scale.
class Margin {
 public:
  /// A `gap` between the estimate and the window, as it counts at `depth`. Deep searches are too
  /// few to measure a margin of their own by, and one that was measured came out far too narrow.
  [[nodiscard]] static double per_depth(double gap, int depth) {
    return gap * 10 / (3 + 7 * depth);
  }

  [[nodiscard]] bool is_exceeded_by(double gap) const {
    return searches_ == first_searches && gap > width_;
  }

  /// What is pruned teaches nothing, so the margin creeps up until searches bring it down again.
  void note_pruning() { width_ *= 1.0001; }

  /// A search has started from `gap`. The margin starts at the mean of the first gaps, and
  /// settles where `error_rate` of the searches just inside it are surprised.
  void learn(double gap, bool was_surprised) {
    if (gap > largest) return;
    if (searches_ < first_searches) {
      ++searches_;
      width_ += (gap - width_) / searches_;
    } else if (gap > width_ / 2) {
      width_ *= was_surprised ? wider : narrower;
    }
  }

 private:
  static constexpr double error_rate = 0.06;
  static constexpr double wider = 1.03;
  static constexpr double narrower = 1 - (wider - 1) * error_rate / (1 - error_rate);
  static constexpr double largest = 1e300;
  static constexpr int first_searches = 64;

  double width_ = 0;
  int searches_ = 0;
};

}  // namespace riposte::detail::engine
