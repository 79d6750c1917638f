#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <riposte/core/types.hpp>
#include <riposte/montecarlo/detail/move_codes.hpp>

namespace riposte::detail::mc {

/// Which moves one thread's last iterations made, and who won them, with a bit for each iteration.
/// Those that made all the moves of a line, in any order, tell a new node how its own moves will
/// fare: permutation statistics. About +120 Elo in Hex, and +50 in Othello.
class RecentPlayouts {
  /// Of 64 iterations each.
  static constexpr std::size_t most_pages = 16;

 public:
  /// A set of the iterations.
  using Selection = std::array<std::uint64_t, most_pages>;

  struct Tally {
    int count = 0;
    int wins = 0;
  };

  explicit RecentPlayouts(std::size_t players) : page_size_(move_code_count + players) {}

  /// A word for each move's code, in which this iteration has `bit`.
  [[nodiscard]] std::uint64_t* page() { return pages_[page_].data(); }
  [[nodiscard]] std::uint64_t bit() const { return bit_; }

  void start_iteration() {
    bit_ <<= 1U;
    if (bit_ != 0) return;
    bit_ = 1;
    page_ = (page_ + 1) % most_pages;
    used_ = std::max(used_, page_ + 1);
    pages_[page_].assign(page_size_, 0);
  }

  void add_win(std::size_t side) { page()[move_code_count + side] |= bit_; }

  [[nodiscard]] static Selection all() {
    Selection selection;
    selection.fill(~std::uint64_t{0});
    return selection;
  }

  /// Keeps those that made a move.
  void narrow(Selection& selection, std::uint16_t code) const {
    for (std::size_t at = 0; at < used_; ++at) selection[at] &= pages_[at][code];
  }

  /// Of those that made a move.
  [[nodiscard]] Tally tally(const Selection& selection, std::uint16_t code, Player side) const {
    const std::size_t won = move_code_count + static_cast<std::size_t>(side);
    Tally found;
    for (std::size_t at = 0; at < used_; ++at) {
      if (selection[at] == 0) continue;
      const std::uint64_t made = selection[at] & pages_[at][code];
      found.count += std::popcount(made);
      found.wins += std::popcount(made & pages_[at][won]);
    }
    return found;
  }

 private:
  std::size_t page_size_;
  std::array<std::vector<std::uint64_t>, most_pages> pages_;
  std::size_t used_ = 0;
  std::size_t page_ = most_pages - 1;
  std::uint64_t bit_ = 0;
};

}  // namespace riposte::detail::mc
