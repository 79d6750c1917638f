#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <riposte/core/error.hpp>
#include <riposte/core/scratch.hpp>
#include <riposte/engine/history.hpp>
#include <riposte/engine/table.hpp>

namespace riposte::detail {

/// A move, and a ticket in the queue. The tickets are reordered; the moves, which may be heavy,
/// stay where they are.
template <class Move>
struct Candidate {
  Move move;
  std::uint64_t ticket;
};

/// Hands out a state's moves, likeliest first: the table's hint, then by the game's priority,
/// then by history, then as listed. Most nodes need one or two, so it sorts only when asked for
/// more.
template <class Judge>
class MovePicker {
 public:
  using State = typename Judge::State;
  using Move = typename Judge::Move;
  using Lists = Scratch<Candidate<Move>>;

  MovePicker(Lists& lists, const Judge& judge, const State& state)
      : list_(lists.borrow([&](std::vector<Candidate<Move>>& list) {
          judge.for_each_move(state, [&](const Move& move) { list.push_back({move, index_mask}); });
        })) {
    if (list_.size() == 0) fail_no_moves();
  }

  /// Picks from `moves`, which may be empty.
  template <RangeOf<Move> Moves>
  MovePicker(Lists& lists, Moves&& moves)
      : list_(lists.borrow([&](std::vector<Candidate<Move>>& list) {
          for (const Move& move : moves) list.push_back({move, index_mask});
        })) {}

  [[nodiscard]] std::size_t size() const { return list_.size(); }
  [[nodiscard]] const Move& move(std::size_t index) const { return list_[index].move; }
  [[nodiscard]] unsigned code(std::size_t index) const { return History::code(move(index), index); }

  [[gnu::always_inline]] void rate(const Judge& judge, const State& state, unsigned hint,
                                   const History::Advice& advice) {
    if (size() == 1) return;
    if (size() > index_mask) fail("the engine takes at most 1,048,575 moves in a state");
    for (std::size_t index = 0; index < size(); ++index) {
      std::uint64_t ticket = std::uint64_t{advice.merit(code(index))} << index_bits;
      if constexpr (HasPriority<typename Judge::Game>) {
        const auto priority = static_cast<int>(judge.game().priority(state, move(index)));
        ticket |= std::uint64_t{static_cast<std::uint32_t>(priority) ^ 1U << 31U} << priority_shift;
      }
      list_[index].ticket = ticket | (index_mask - index);
    }
    if (hint == Entry::no_hint) return;
    for (std::size_t index = hint; index < size(); index += Entry::no_hint) {
      list_[index].ticket |= hinted;
    }
  }

  /// The index of the move to try in `turn`. Turns are asked for in order.
  [[nodiscard, gnu::always_inline]] std::size_t pick(std::size_t turn) {
    if (turn < sorted_) return tried(turn);
    if (turn >= 2 && size() - turn > 12) {
      sort_from(turn);
    } else {
      std::uint64_t best = list_[turn].ticket;
      for (std::size_t later = turn + 1; later < size(); ++later) {
        const std::uint64_t other = list_[later].ticket;
        list_[later].ticket = std::min(best, other);
        best = std::max(best, other);
      }
      list_[turn].ticket = best;
    }
    return tried(turn);
  }

  /// The index of the move that was picked in `turn`.
  [[nodiscard]] std::size_t tried(std::size_t turn) const {
    return index_mask - (list_[turn].ticket & index_mask);
  }

  /// Sends the move just picked to the back of the queue. False if it has been there before.
  [[nodiscard]] bool postpone(std::size_t turn) {
    std::uint64_t& ticket = list_[turn].ticket;
    if (turn + 1 + postponed_ >= size()) return false;
    ++postponed_;
    const std::uint64_t last = ticket & index_mask;
    for (std::size_t later = turn + 1; later < size(); ++later) {
      list_[later - 1].ticket = list_[later].ticket;
    }
    list_[size() - 1].ticket = last;
    return true;
  }

 private:
  static constexpr unsigned index_bits = 20;
  static constexpr std::uint64_t index_mask = (std::uint64_t{1} << index_bits) - 1;
  static constexpr unsigned priority_shift = index_bits + History::merit_bits;
  static constexpr std::uint64_t hinted = std::uint64_t{1} << 63U;

  /// Shell's sort, which can leave the moves in place.
  [[gnu::noinline]] void sort_from(std::size_t turn) {
    for (std::size_t gap = size() - turn; gap > 1;) {
      gap = gap < 5 ? 1 : gap * 5 / 11;
      for (std::size_t next = turn + gap; next < size(); ++next) {
        const std::uint64_t ticket = list_[next].ticket;
        std::size_t hole = next;
        for (; hole >= turn + gap && list_[hole - gap].ticket < ticket; hole -= gap) {
          list_[hole].ticket = list_[hole - gap].ticket;
        }
        list_[hole].ticket = ticket;
      }
    }
    sorted_ = size();
  }

  typename Lists::Loan list_;
  std::size_t sorted_ = 0;
  std::size_t postponed_ = 0;
};

}  // namespace riposte::detail
