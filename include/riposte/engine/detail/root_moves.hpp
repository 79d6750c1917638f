#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <riposte/engine/detail/frame.hpp>
#include <riposte/engine/detail/node.hpp>
#include <riposte/engine/detail/scorer.hpp>

namespace riposte::detail::engine {

/// What the searches of one depth have found out about each move at the root. Ranks here are the
/// mover's, so that higher is better.
template <AnyScorer Scorer>
class RootMoves {
  using Move = typename Scorer::Move;
  using Found = typename Scorer::Found;
  using Window = typename Scorer::Window;

 public:
  static constexpr Bounds<Found> unknown{{Scorer::open.alpha}, {Scorer::open.beta}};

  struct Record {
    Move move;
    Bounds<Found> known = unknown;
    /// Best play after the move, if `has_line`.
    std::vector<Move> line{};
    bool has_line = false;
    bool is_excluded = false;
  };

  /// Lists the moves that a search must try, in the order in which it numbers them.
  RootMoves(const Scorer& scorer, const typename Scorer::State& root) {
    const auto& game = scorer.game();
    if (game.is_over(root) || game.to_move(root) == chance) return;
    side_ = scorer.side(game.to_move(root)) > 0 ? 1 : -1;
    records_.reserve(8);
    scorer.with_moves(root, [&](const auto& moves) {
      for (const Move& move : moves()) records_.push_back({move});
    });
    if (records_.empty()) fail_no_moves();
    candidates_ = records_.size();
  }

  /// The moves that may be chosen. They come first.
  [[nodiscard]] std::size_t candidates() const { return candidates_; }
  [[nodiscard]] const Record& operator[](std::size_t index) const { return records_[index]; }
  /// 1 if the mover maximises, and otherwise -1.
  [[nodiscard]] int side() const { return side_; }

  /// The candidate with the highest lower bound. Of equal ones, it stays the one that was best.
  [[nodiscard]] std::size_t best() const { return best_; }
  void set_best(std::size_t index) {
    best_ = index;
    has_best_ = true;
  }

  /// The best move, and if `in_full` what is known to follow it.
  [[nodiscard]] std::vector<Move> best_line(bool in_full) const {
    const Record& best = records_[best_];
    std::vector<Move> line{};
    line.reserve(best.line.size() + 1);
    line.push_back(best.move);
    if (!in_full || !best.has_line) return line;
    for (const Move& move : best.line) line.push_back(move);
    return line;
  }

  /// The index of any legal move. One that `promising_moves` left out is added.
  [[nodiscard]] std::size_t index_of(const Move& move, std::size_t hint) {
    if (hint < records_.size() && records_[hint].move == move) return hint;
    for (std::size_t index = 0; index < records_.size(); ++index) {
      if (records_[index].move == move) return index;
    }
    records_.push_back({move});
    return records_.size() - 1;
  }

  /// Queues the moves that are not excluded: first the best so far, or before there is one the
  /// table's.
  void queue(MovePicker<Scorer>& picker, unsigned hash_move) const {
    for (std::size_t index = 0; index < picker.size(); ++index)
      picker[index].settled = records_[index].is_excluded;
    has_best_ ? picker.queue_from(best_) : picker.queue(hash_move);
  }

  /// Leaves the best move out of all later searches. False if it was the last.
  [[nodiscard]] bool exclude_best() {
    records_[best_].is_excluded = true;
    has_best_ = false;
    for (best_ = 0; best_ < candidates_; ++best_) {
      if (!records_[best_].is_excluded) return true;
    }
    return false;
  }

  /// Forgets the values, but not which move was best.
  void start_depth() {
    for (Record& record : records_) {
      record.known = unknown;
      record.has_line = false;
    }
  }

  /// A search of `window` has found `found`, both for the root player. `after` is the frame of the
  /// move's successor.
  void record(std::size_t index, Window window, Found found, const Frame<Move>& after) {
    Record& record = records_[index];
    const Found own{side_ * found.rank, found.estimated};
    if (window.holds(found.rank) && after.wants_line) {
      // A proof has to hold of the line too, so this search overrules the earlier ones.
      record.known = {own, own};
      record.line = after.line;
      record.has_line = true;
    } else {
      tighten(record.known, window.seen_by(side_), own);
    }
  }

  /// Makes a move the best if its lower bound is the highest.
  void consider(std::size_t index) {
    const auto lower = records_[index].known.lower.rank;
    if (lower > records_[best_].known.lower.rank) best_ = index;
    has_best_ = has_best_ || lower > unknown.lower.rank;
  }

  /// Bounds on the root's own value.
  [[nodiscard]] Bounds<Found> known() const {
    Found upper = unknown.lower;
    for (std::size_t index = 0; index < candidates_; ++index) {
      if (records_[index].is_excluded) continue;
      const Found own = records_[index].known.upper;
      upper = {std::max(upper.rank, own.rank), upper.estimated || own.estimated};
    }
    return {records_[best_].known.lower, upper};
  }

  /// Takes into `known` what a search of `window` has found. Of equal bounds, a proof stays.
  static void tighten(Bounds<Found>& known, Window window, Found found) {
    const auto take = [&](Found& bound, bool is_tighter) {
      if (is_tighter || (found.rank == bound.rank && !found.estimated)) bound = found;
    };
    if (found.rank > window.alpha) take(known.lower, found.rank > known.lower.rank);
    if (found.rank < window.beta) take(known.upper, found.rank < known.upper.rank);
  }

 private:
  std::vector<Record> records_;
  std::size_t candidates_ = 0;
  std::size_t best_ = 0;
  bool has_best_ = false;
  int side_ = 1;
};

}  // namespace riposte::detail::engine
