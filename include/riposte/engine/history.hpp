#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace riposte::detail {

/// Which moves have caused cut-offs lately. A move is known by a short code.
class History {
 public:
  static constexpr unsigned code_bits = 10;
  static constexpr unsigned merit_bits = 11;

  /// A move's bytes name it where equal moves have equal bytes; elsewhere its place in the list
  /// has to do.
  template <class Move>
  [[nodiscard]] static unsigned code(const Move& move, std::size_t index) {
    if constexpr (std::is_integral_v<Move> || std::is_enum_v<Move>) {
      if constexpr (sizeof(Move) == 1) return static_cast<std::uint8_t>(move);
      return scatter(static_cast<std::uint64_t>(move));
    } else if constexpr (std::has_unique_object_representations_v<Move>) {
      std::uint64_t folded = 0;
      for (const std::uint8_t byte : std::bit_cast<std::array<std::uint8_t, sizeof(Move)>>(move)) {
        folded = std::rotl(folded, 7) ^ byte;
      }
      return scatter(folded);
    } else {
      return index % codes;
    }
  }

  /// What is known at one node.
  class Advice {
   public:
    Advice(History& history, int side, int ply, unsigned previous)
        : scores_(history.scores_[side > 0 ? 0 : 1]),
          killer_(history.killers_[static_cast<std::size_t>(ply) % plies]),
          counter_(history.counters_[side > 0 ? 0 : 1][previous]) {}

    [[nodiscard]] unsigned merit(unsigned code) const {
      return static_cast<unsigned>(scores_[code] + limit) / 32U + (code == killer_ ? 512U : 0U) +
             (code == counter_ ? 512U : 0U);
    }

    void reward(unsigned code, int weight) {
      killer_ = counter_ = static_cast<std::uint16_t>(code);
      nudge(code, weight);
    }

    void punish(unsigned code, int weight) { nudge(code, -weight); }

   private:
    /// Moves a score towards the limit by a share of the way left, so that old lessons fade.
    void nudge(unsigned code, int weight) {
      const int score = scores_[code];
      scores_[code] = static_cast<std::int16_t>(score + weight -
                                                score * (weight < 0 ? -weight : weight) / limit);
    }

    std::array<std::int16_t, std::size_t{1} << code_bits>& scores_;
    std::uint16_t& killer_;
    std::uint16_t& counter_;
  };

 private:
  static constexpr std::size_t codes = std::size_t{1} << code_bits;
  static constexpr std::size_t plies = 128;
  static constexpr int limit = 8192;

  [[nodiscard]] static unsigned scatter(std::uint64_t bits) {
    return static_cast<unsigned>(bits * 0x9e3779b97f4a7c15U >> (64U - code_bits));
  }

  std::array<std::array<std::int16_t, codes>, 2> scores_{};
  std::array<std::array<std::uint16_t, codes>, 2> counters_{};
  std::array<std::uint16_t, plies> killers_{};
};

}  // namespace riposte::detail
