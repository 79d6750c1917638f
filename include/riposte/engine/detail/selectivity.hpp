#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <optional>

#include <riposte/core/detail/config.hpp>
#include <riposte/engine/detail/history.hpp>
#include <riposte/engine/detail/margin.hpp>
#include <riposte/engine/detail/move_order.hpp>
#include <riposte/engine/detail/node.hpp>
#include <riposte/engine/detail/worker.hpp>

namespace riposte::detail::engine {

/// The guesses of a selective search at one decision: what to prune and reduce. Whatever
/// is pruned counts as an estimate, and no move is skipped while all the others lose. So a guess
/// never becomes a proof or a forced win.
template <AnyScorer Scorer>
class Selectivity {
  using G = typename Scorer::Game;
  using State = StateOf<G>;
  using Ranks = typename Scorer::Ranks;
  using Found = typename Scorer::Found;
  using Choice = Decision<Ranks>;
  using Picker = MovePicker<Scorer>;

 public:
  /// Where the worker does not prune, it guesses nothing.
  [[RIPOSTE_INLINE]] Selectivity(Worker<Scorer>& worker, const State& state, int ply, int depth,
                                 const Choice& decision)
      : worker_(worker), state_(state), depth_(depth) {
    if (!worker.prunes()) return;
    is_threatened_ = worker.scorer.is_threatened(state);
    const auto beta = decision.window.beta;
    may_prune_ =
        ply > 0 && !is_threatened_ && decision.window.is_null() && !Ranks::is_decisive(beta);
    if (!may_prune_) return;
    estimate_ = worker.estimate(state);
    lead_ = Margin::per_depth(Ranks::difference(decision.turned(estimate_.rank), beta), depth);
  }

  /// Reverse futility: an estimate far above beta is taken for the value.
  [[nodiscard, RIPOSTE_INLINE]] std::optional<Found> safe_lead() const {
    if (!uses_margin() || !on().reverse_futility || !worker_.margin.is_exceeded_by(lead_))
      return std::nullopt;
    worker_.margin.note_pruning();
    return estimate_;
  }

  /// Null-move pruning: the depth to which a pass is searched, where one is worth trying.
  [[nodiscard, RIPOSTE_INLINE]] std::optional<int> depth_after_pass() const {
    if (!may_prune_ || !on().null_move || depth_ < 2 || lead_ < 0) return std::nullopt;
    return std::max(depth_ - 3 - depth_ / 3, 0);
  }

  /// Futility and late-move pruning: whether the move of `turn`, and all after it, are skipped.
  [[nodiscard, RIPOSTE_INLINE]] bool skips_rest(const Picker& picker, std::size_t turn,
                                                const Choice& decision) const {
    // Only a priority puts the noisy moves first.
    if (has_noise && !HasPriority<G>) return false;
    if (!may_prune_ || !decision.best.estimated || Ranks::is_decisive(decision.best.rank))
      return false;
    // Where no move is known to be quiet, any might make up the gap.
    const bool is_futile =
        has_noise && on().futility && depth_ <= 6 && worker_.margin.is_exceeded_by(-lead_ * 2 / 3);
    const bool is_late =
        on().late_move_pruning && depth_ <= 3 && static_cast<int>(turn) >= 6 + depth_ * depth_;
    return (is_futile || is_late) && is_dull(picker, turn);
  }

  /// Late-move reductions: by how much the move of `turn` is first searched less deeply. It grows
  /// with the logarithms of the depth and the turn, and shrinks with the move's history.
  [[nodiscard, RIPOSTE_INLINE]] int reduction(const Picker& picker, std::size_t turn, bool on_line,
                                              const History::Advice& advice) const {
    if (turn < 3 || depth_ < 3 || is_threatened_ || !on().reductions || !is_dull(picker, turn))
      return 0;
    // Reduced from 3 to 2, a root move would be judged with the other side having moved last.
    if (worker_.root_depth() <= 3) return 0;
    const unsigned code = picker.code(picker.tried(turn));
    const int lateness =
        log2_eighths(static_cast<unsigned>(depth_)) * log2_eighths(static_cast<unsigned>(turn) + 1);
    const int promise = advice.score(code) / 64 + (advice.is_killer(code) ? 100 : 0);
    const int hundredths = 100 + lateness / 2 - (on_line ? 50 : 0) - promise;
    return std::max(hundredths / 100, 0);
  }

  /// Tells the margin whether a lead has held.
  [[RIPOSTE_INLINE]] void learn(bool has_cut_off) const {
    if (uses_margin() && lead_ > 0) worker_.margin.learn(lead_, !has_cut_off);
  }

 private:
  static constexpr bool has_noise = HasIsNoisy<G> || HasNoisyMoves<G>;

  [[nodiscard]] const Heuristics& on() const { return worker_.heuristics; }
  [[nodiscard]] bool uses_margin() const { return may_prune_ && depth_ <= 8; }

  /// A quiet move, or a noisy one that the game ranks below the quiet ones.
  [[nodiscard, RIPOSTE_INLINE]] bool is_dull(const Picker& picker, std::size_t turn) const {
    return picker.priority(turn) < 0 ||
           !worker_.scorer.is_noisy(state_, picker.move(picker.tried(turn)));
  }

  /// About 8 log2(n), for n above 0, and the same on every platform.
  [[nodiscard]] static int log2_eighths(unsigned n) {
    const auto whole = static_cast<unsigned>(std::bit_width(n)) - 1;
    return static_cast<int>(8 * whole + ((n << 3U >> whole) & 7U));
  }

  Worker<Scorer>& worker_;
  const State& state_;
  int depth_;
  Found estimate_{};
  /// By how much the mover's estimate is above beta, as the margin counts it.
  double lead_ = 0;
  bool is_threatened_ = false;
  bool may_prune_ = false;
};

}  // namespace riposte::detail::engine
