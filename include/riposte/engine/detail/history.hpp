#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <type_traits>
#include <vector>

namespace riposte::detail::engine {

/// Which moves have caused cut-offs lately: a score for each move and side, and for each ply the
/// last such move, its killer. Continuation history also scores a move as a reply to the one
/// before. A move is known by a short code.
class History {
  static constexpr unsigned code_bits = 12;
  static constexpr std::size_t codes = std::size_t{1} << code_bits;

 public:
  static constexpr unsigned merit_bits = 11;

  /// A move's bytes name it where equal moves have equal bytes; elsewhere its place in the list
  /// has to do.
  template <class Move>
  [[nodiscard]] static unsigned code(const Move& move, std::size_t index) {
    if constexpr (!std::has_unique_object_representations_v<Move>) {
      return scatter(index);
    } else if constexpr (sizeof(Move) == 1) {
      return std::bit_cast<std::uint8_t>(move);
    } else {
      std::array<std::uint64_t, (sizeof(Move) + 7) / 8> words{};
      std::memcpy(words.data(), &move, sizeof(Move));
      std::uint64_t folded = 0;
      for (const std::uint64_t word : words) folded = std::rotl(folded, 7) ^ word;
      return scatter(folded);
    }
  }

  /// What is known at one node. Where the search prunes, a good move must come early to be seen at
  /// all, so it learns faster and trusts the killer more. That would cost an exact search up to
  /// twice the successors.
  class Advice {
   public:
    /// Within `2 * limit` of 0.
    [[nodiscard]] int score(unsigned code) const {
      return scores_[code] + (replies_ != nullptr ? replies_[code] : 0);
    }
    [[nodiscard]] bool is_killer(unsigned code) const { return code == *killer_; }

    [[nodiscard]] unsigned merit(unsigned code) const {
      const unsigned as_killer = prunes_ ? 256 : 64;
      return static_cast<unsigned>(score(code) + 2 * limit) / 32U +
             (is_killer(code) ? as_killer : 0U);
    }

    void reward(unsigned code, int depth) const {
      *killer_ = static_cast<std::uint16_t>(code);
      nudge(code, weight(depth));
    }

    void punish(unsigned code, int depth) const { nudge(code, -weight(depth)); }

   private:
    friend History;

    Advice(std::int16_t* scores, std::uint16_t* killer, bool prunes)
        : scores_(scores), killer_(killer), prunes_(prunes) {}

    /// Deep cut-offs are rare and save much, so they weigh more.
    [[nodiscard]] int weight(int depth) const {
      return prunes_ ? 200 * std::min(2 * depth + 1, 12)
                     : 4 * std::min((depth + 1) * (depth + 1), 100);
    }

    /// Moves a score towards the limit by a share of the way left, so that old lessons fade.
    void nudge(unsigned code, int by) const {
      const auto move = [by](std::int16_t& score) {
        score = static_cast<std::int16_t>(score + by - score * std::abs(by) / limit);
      };
      move(scores_[code]);
      if (replies_ != nullptr) move(replies_[code]);
    }

    std::int16_t* scores_;
    std::int16_t* replies_ = nullptr;
    std::uint16_t* killer_;
    bool prunes_;
  };

  [[nodiscard]] Advice advice(int side, int ply, bool prunes) {
    return {scores_[side > 0 ? 0 : 1].data(), &killers_[static_cast<std::size_t>(ply) % plies],
            prunes};
  }

  /// With the continuation history of the move whose code is `last_move`.
  [[nodiscard]] Advice advice_after(unsigned last_move, int side, int ply) {
    Advice own = advice(side, ply, true);
    own.replies_ = &replies_[(2 * last_move + (side > 0 ? 0 : 1)) * row_step % rows];
    return own;
  }

  /// Takes the memory for `advice_after`, which an exact search does without.
  void keep_replies() { replies_.resize(rows + codes); }

  void clear() {
    for (auto& side : scores_) side.fill(0);
    replies_.clear();
    killers_.fill(0);
  }

 private:
  static constexpr std::size_t plies = 128;
  static constexpr int limit = 8192;
  /// Few of a row's codes are in use, so the rows of replies overlap. Each starts at its own place.
  static constexpr unsigned rows = 1U << 15U;
  static constexpr unsigned row_step = 20'251;

  [[nodiscard]] static unsigned scatter(std::uint64_t bits) {
    return static_cast<unsigned>(bits * 0x9e3779b97f4a7c15U >> (64U - code_bits));
  }

  std::array<std::array<std::int16_t, codes>, 2> scores_{};
  std::vector<std::int16_t> replies_;
  std::array<std::uint16_t, plies> killers_{};
};

}  // namespace riposte::detail::engine
