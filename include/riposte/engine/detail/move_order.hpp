#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <riposte/core/detail/config.hpp>
#include <riposte/core/detail/scratch.hpp>
#include <riposte/core/error.hpp>
#include <riposte/core/evaluator.hpp>
#include <riposte/engine/detail/history.hpp>
#include <riposte/engine/detail/scorer.hpp>
#include <riposte/engine/detail/table.hpp>

namespace riposte::detail::engine {

/// A move, and a ticket in the queue. The tickets are reordered; the moves, which may be heavy,
/// stay where they are.
template <class Move>
struct Candidate {
  Move move;
  std::uint64_t ticket = 0;
  /// The successor's key, where the search has looked ahead.
  std::uint64_t key = 0;
  /// The successor's estimate for the mover, likewise.
  float estimate = 0;
  /// Its value is known without a search, so it gets no turn.
  bool settled = false;
};

/// Hands out a state's moves, likeliest first: the hash move, then by the game's priority,
/// then by history and the successors' estimates, then as listed. Most nodes need one or two, so it
/// rates the moves only once the hash move has failed, and sorts only when asked for many.
template <AnyScorer Scorer>
class MovePicker {
 public:
  using State = typename Scorer::State;
  using Move = typename Scorer::Move;
  using List = std::vector<Candidate<Move>>;

  static constexpr std::size_t most_moves = (1U << 20U) - 1;

  /// Picks from the moves that a search must try. It keeps them in `memory`.
  [[RIPOSTE_INLINE]] MovePicker(List& memory, const Scorer& scorer, const State& state) {
    scorer.with_moves(state,
                      [&](const auto& moves) RIPOSTE_INLINE_LAMBDA { fill(memory, moves()); });
    if (size() == 0) fail_no_moves();
  }

  /// Picks from `moves`, which may be empty.
  template <RangeOf<Move> Moves>
  MovePicker(List& memory, Moves&& moves) {
    fill(memory, moves);
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Candidate<Move>& operator[](std::size_t index) const { return list_[index]; }
  [[nodiscard]] const Move& move(std::size_t index) const { return list_[index].move; }
  [[nodiscard]] unsigned code(std::size_t index) const { return History::code(move(index), index); }

  /// Queues the moves that are not settled, with the one at `first` ahead if there is one.
  [[RIPOSTE_INLINE]] void queue_from(std::size_t first) {
    if (size() > most_moves) fail("the engine takes at most 1,048,575 moves in a state");
    if (first < size() && !list_[first].settled) list_[turns_++].ticket = index_mask - first;
    first_rated_ = turns_;
    for (std::size_t index = 0; index < size(); ++index) {
      if (index != first && !list_[index].settled) list_[turns_++].ticket = index_mask - index;
    }
  }

  /// Likewise by the table's code, which in a long list fits several moves.
  [[RIPOSTE_INLINE]] void queue(unsigned hash_move) {
    hash_move_ = hash_move;
    queue_from(size() < Entry::no_move ? hash_move : size());
  }

  /// The successors' estimates have been noted.
  void use_estimates() { has_estimates_ = true; }

  /// Called before each `pick`.
  [[RIPOSTE_INLINE]] void rate_for(std::size_t turn, const Scorer& scorer, const State& state,
                                   History::Advice advice) {
    if (turn != first_rated_ || turns_ < 2) return;
    const Bounds<float> span = has_estimates_ ? span_of_estimates() : Bounds{0.0F, 0.0F};
    const float scale = estimate_merit / std::max(span.upper - span.lower, 1e-30F);
    for (; turn < turns_; ++turn) {
      const std::size_t index = tried(turn);
      std::uint64_t merit = advice.merit(code(index));
      if (has_estimates_)
        merit += static_cast<unsigned>((list_[index].estimate - span.lower) * scale);
      if constexpr (HasPriority<typename Scorer::Game>) {
        const auto priority = static_cast<int>(scorer.game().priority(state, move(index)));
        merit |= std::uint64_t{static_cast<std::uint32_t>(priority) ^ 1U << 31U}
                 << History::merit_bits;
      }
      list_[turn].ticket |= merit << index_bits;
    }
    if (size() < Entry::no_move) return;
    for (turn = 0; turn < turns_; ++turn)
      list_[turn].ticket |= std::uint64_t{Entry::move_code(tried(turn)) == hash_move_} << 63U;
  }

  [[nodiscard]] std::size_t turns() const { return turns_; }

  /// The index of the move to try in `turn`. Turns are asked for in order.
  [[nodiscard, RIPOSTE_INLINE]] std::size_t pick(std::size_t turn) {
    if (sorted_ || turn < first_rated_) return tried(turn);
    if (turn >= 8 && turns_ - turn > 40) {
      sort_from(turn);
    } else {
      std::uint64_t best = list_[turn].ticket;
      for (std::size_t later = turn + 1; later < turns_; ++later) {
        const std::uint64_t other = list_[later].ticket;
        const std::uint64_t higher = std::max(best, other);
        // The lower of the two. Written as a minimum, it compiles to a branch that often misses.
        list_[later].ticket = best ^ other ^ higher;
        best = higher;
      }
      list_[turn].ticket = best;
    }
    return tried(turn);
  }

  /// The index of the move that was picked in `turn`.
  [[nodiscard]] std::size_t tried(std::size_t turn) const {
    return index_mask - (list_[turn].ticket & index_mask);
  }

  /// The game's priority for the move picked in `turn`, which is not the first.
  [[nodiscard]] int priority(std::size_t turn) const {
    if (!HasPriority<typename Scorer::Game>) return 0;
    return static_cast<int>(
        static_cast<std::uint32_t>(list_[turn].ticket >> (index_bits + History::merit_bits)) ^
        1U << 31U);
  }

  /// The move of `turn` has cut off, and those before it have failed to.
  [[RIPOSTE_INLINE]] void reward(std::size_t turn, History::Advice advice, int depth,
                                 const auto& is_quiet) const {
    if (size() == 1 || !is_quiet(move(tried(turn)))) return;
    advice.reward(code(tried(turn)), depth);
    for (std::size_t earlier = 0; earlier < turn; ++earlier)
      if (is_quiet(move(tried(earlier)))) advice.punish(code(tried(earlier)), depth);
  }

  /// Sends the move just picked to the back of the queue, unless only such moves are left.
  [[nodiscard]] bool postpone(std::size_t turn) {
    if (turn + 1 + postponed_ >= turns_) return false;
    ++postponed_;
    const std::uint64_t last = list_[turn].ticket & index_mask;
    sort_from(turn);
    for (std::size_t later = turn + 1; later < turns_; ++later) {
      list_[later - 1].ticket = list_[later].ticket;
    }
    list_[turns_ - 1].ticket = last;
    return true;
  }

 private:
  /// What the best estimate adds to a move's merit: about half of what history can.
  static constexpr float estimate_merit = 250;
  static constexpr unsigned index_bits = 20;
  static constexpr std::uint64_t index_mask = (std::uint64_t{1} << index_bits) - 1;

  template <RangeOf<Move> Moves>
  [[RIPOSTE_INLINE]] void fill(List& memory, Moves&& moves) {
    typename Scratch<Candidate<Move>>::Writer writer(memory);
    for (const Move& move : moves) writer.push_back({move});
    list_ = memory.data();
    size_ = writer.size();
  }

  [[nodiscard]] Bounds<float> span_of_estimates() const {
    Bounds<float> span{highest<float>, lowest<float>};
    for (std::size_t turn = 0; turn < turns_; ++turn) {
      const float estimate = list_[tried(turn)].estimate;
      span = {std::min(span.lower, estimate), std::max(span.upper, estimate)};
    }
    return span;
  }

  /// Shell's sort, which can leave the moves in place.
  [[RIPOSTE_INLINE]] void sort_from(std::size_t turn) {
    if (!sorted_) sort_tickets(&list_[turn], turns_ - turn);
    sorted_ = true;
  }

  [[RIPOSTE_NOINLINE]] static void sort_tickets(Candidate<Move>* list, std::size_t count) {
    for (std::size_t gap = count; gap > 1;) {
      gap = gap < 5 ? 1 : gap * 5 / 11;
      for (std::size_t next = gap; next < count; ++next) {
        const std::uint64_t ticket = list[next].ticket;
        std::size_t hole = next;
        for (; hole >= gap && list[hole - gap].ticket < ticket; hole -= gap) {
          list[hole].ticket = list[hole - gap].ticket;
        }
        list[hole].ticket = ticket;
      }
    }
  }

  Candidate<Move>* list_ = nullptr;
  std::size_t size_ = 0;
  std::size_t turns_ = 0;
  std::size_t first_rated_ = 0;
  std::size_t postponed_ = 0;
  unsigned hash_move_ = Entry::no_move;
  bool has_estimates_ = false;
  bool sorted_ = false;
};

}  // namespace riposte::detail::engine
