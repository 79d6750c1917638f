#pragma once

#include <array>
#include <bit>
#include <cstddef>

#include <riposte/core/detail/config.hpp>

// Arithmetic on four floats at once, which gives the same digits with or without vector
// instructions. Compilers do not find those by themselves in loops this short.
namespace riposte::detail::mc {

inline constexpr std::size_t lane_count = 4;
using Floats = std::array<float, lane_count>;

#ifdef RIPOSTE_HAS_VECTORS
using Lanes = NativeFloats;

[[nodiscard, RIPOSTE_INLINE]] inline Lanes times(Lanes one, Lanes other) {
  return rounded_lanes(one * other);
}

[[nodiscard, RIPOSTE_INLINE]] inline Lanes if_greater(Lanes one, Lanes other, Lanes then,
                                                      Lanes otherwise) {
  return one > other ? then : otherwise;
}
#else
struct Lanes {
  Floats values;

  float operator[](std::size_t at) const { return values[at]; }
};

[[nodiscard, RIPOSTE_INLINE]] inline Lanes each_lane(const auto& value) {
  return {rounded(value(0U)), rounded(value(1U)), rounded(value(2U)), rounded(value(3U))};
}

inline Lanes operator+(Lanes one, Lanes other) {
  return each_lane([&](std::size_t at) { return one[at] + other[at]; });
}
inline Lanes operator-(Lanes one, Lanes other) {
  return each_lane([&](std::size_t at) { return one[at] - other[at]; });
}
inline Lanes operator/(Lanes one, Lanes other) {
  return each_lane([&](std::size_t at) { return one[at] / other[at]; });
}
inline Lanes times(Lanes one, Lanes other) {
  return each_lane([&](std::size_t at) { return one[at] * other[at]; });
}
inline Lanes if_greater(Lanes one, Lanes other, Lanes then, Lanes otherwise) {
  return each_lane([&](std::size_t at) { return one[at] > other[at] ? then[at] : otherwise[at]; });
}
#endif

[[nodiscard, RIPOSTE_INLINE]] inline Lanes lanes(const Floats& values) {
  return std::bit_cast<Lanes>(values);
}

[[nodiscard, RIPOSTE_INLINE]] inline Lanes all_lanes(float value) {
  return Lanes{value, value, value, value};
}

[[nodiscard, RIPOSTE_INLINE]] inline Floats floats(Lanes values) {
  return std::bit_cast<Floats>(values);
}

}  // namespace riposte::detail::mc
