#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <riposte/core/detail/config.hpp>
#include <riposte/core/random.hpp>

namespace riposte::detail::mc {

/// `base`, from 0 to 1, to a power of 0 or more. It only multiplies and takes square roots, which
/// every system rounds alike.
[[nodiscard]] inline double power(double base, double exponent) {
  constexpr int fraction_bits = 20;
  if (base == 0) return 0;
  for (int bit = 0; bit < fraction_bits; ++bit) base = std::sqrt(base);
  double result = 1;
  for (auto bits = static_cast<std::uint64_t>(std::min(exponent, 1e9) * (1U << fraction_bits));
       bits != 0; bits >>= 1U) {
    if ((bits & 1U) != 0) result *= base;
    base *= base;
  }
  return result;
}

/// An index, drawn in proportion to `policy` to the power of 1 / `temperature`.
[[nodiscard, RIPOSTE_COLD]] inline std::size_t draw_by_temperature(
    const std::vector<double>& policy, double temperature, Rng rng) {
  const double highest = std::ranges::max(policy);
  std::size_t drawn = 0;
  double total = 0;
  for (std::size_t index = 0; index < policy.size(); ++index) {
    const double weight = rounded(power(policy[index] / highest, 1 / temperature));
    total += weight;
    if (rng.unit() * total < weight) drawn = index;
  }
  return drawn;
}

}  // namespace riposte::detail::mc
