#pragma once

#include <cmath>

#include <riposte/core/detail/config.hpp>

namespace riposte::detail::mc {

/// How closely the points that it is given follow a line, by Welford's updates.
class Correlation {
 public:
  [[RIPOSTE_NOINLINE]] void add(double x, double y) {
    ++count_;
    const double x_step = x - mean_x_;
    const double y_step = y - mean_y_;
    mean_x_ += x_step / count_;
    mean_y_ += y_step / count_;
    x_squares_ += rounded(x_step * (x - mean_x_));
    y_squares_ += rounded(y_step * (y - mean_y_));
    products_ += rounded(x_step * (y - mean_y_));
    const double scale = std::sqrt(x_squares_) * std::sqrt(y_squares_);
    has_slope_ = scale > 0 && std::isfinite(scale);
    correlation_ = has_slope_ ? products_ / scale : 0;
  }

  [[nodiscard]] double count() const { return count_; }
  /// False while all x or all y are alike.
  [[nodiscard]] bool has_slope() const { return has_slope_; }
  [[nodiscard]] double value() const { return correlation_; }

 private:
  double count_ = 0;
  double mean_x_ = 0;
  double mean_y_ = 0;
  double x_squares_ = 0;
  double y_squares_ = 0;
  double products_ = 0;
  double correlation_ = 0;
  bool has_slope_ = false;
};

}  // namespace riposte::detail::mc
