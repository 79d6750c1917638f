#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <utility>

#include <riposte/core/detail/budget.hpp>
#include <riposte/core/detail/config.hpp>
#include <riposte/core/detail/stack.hpp>
#include <riposte/core/detail/walker.hpp>
#include <riposte/engine/detail/estimate_cache.hpp>
#include <riposte/engine/detail/frame.hpp>
#include <riposte/engine/detail/heuristics.hpp>
#include <riposte/engine/detail/history.hpp>
#include <riposte/engine/detail/margin.hpp>
#include <riposte/engine/detail/scorer.hpp>
#include <riposte/engine/detail/transposition.hpp>

namespace riposte::detail::engine {

/// What a thread keeps from one search to the next.
template <class Move>
struct alignas(64) Workspace {
  History history;
  FrameStack<Move> frames;
  Margin margin;
  EstimateCache estimates;

  void clear() {
    history.clear();
    margin = {};
    estimates.clear();
  }
};

/// Why a thread has stopped searching.
enum class Stop : std::uint8_t {
  none,
  /// One of the user's limits is reached.
  budget,
  /// The allowance of `Worker::within` is used up.
  allowance,
  /// A solve has met a position that is already on its path.
  cycle,
  /// A line is longer than `max_line`.
  too_deep
};

/// An allowance that is never used up.
inline constexpr std::uint64_t no_allowance = std::uint64_t{1} << 62U;

/// All that one thread searches with. Once it has `stopped`, the recursion unwinds, and the values
/// that it returns mean nothing.
template <AnyScorer Scorer>
class Worker {
  using G = typename Scorer::Game;

 public:
  Worker(const Scorer& own_scorer, Table& shared_table, Budget& budget,
         Workspace<MoveOf<G>>& workspace)
      : scorer(own_scorer),
        walker(own_scorer.game()),
        table(shared_table, own_scorer),
        history(workspace.history),
        frames(workspace.frames),
        margin(workspace.margin),
        estimates_(workspace.estimates),
        meter_(budget) {}

  Scorer scorer;
  Walker<G> walker;
  Transpositions<Scorer> table;
  History& history;
  FrameStack<MoveOf<G>>& frames;
  Margin& margin;
  StackGuard stack{step_bytes<G>()};
  Heuristics heuristics;

  [[nodiscard]] const G& game() const { return walker.game(); }
  [[nodiscard]] std::uint64_t expanded() const { return walker.expanded(); }
  [[nodiscard]] Budget::Meter& meter() { return meter_; }

  /// Sets the kind of the searches that follow, which start from `root_depth`.
  void set_selective(bool selective, int root_depth) {
    selective_ = selective;
    // The first depths cost little, and pruning there would overlook quick wins. Below an average
    // there are no null windows to prune by.
    prunes_ = selective && root_depth > 2 && !Scorer::averages;
    if (prunes_) history.keep_replies();
    if (prunes_ && caches_estimates) estimates_.open();
    root_depth_ = root_depth;
    table.set_selective(selective, selective && heuristics.deeper_entries);
  }
  [[nodiscard]] bool is_selective() const { return selective_; }
  /// Whether it also skips and reduces moves.
  [[nodiscard]] bool prunes() const { return prunes_; }
  [[nodiscard]] int root_depth() const { return root_depth_; }

  [[nodiscard]] History::Advice advice(int side, const Frame<MoveOf<G>>& frame) {
    return prunes_ && heuristics.continuation_history
               ? history.advice_after(frame.last_move, side, frame.ply)
               : history.advice(side, frame.ply, prunes_);
  }

  [[nodiscard, RIPOSTE_INLINE]] typename Scorer::Found estimate(const StateOf<G>& state) {
    if constexpr (caches_estimates) {
      using Ranks = typename Scorer::Ranks;
      const auto afresh = [&] { return Ranks::ordinal_of(scorer.estimate(state).rank); };
      if (prunes_) return {Ranks::join(estimates_.find(table.key(state), afresh), 0), true};
    }
    return scorer.estimate(state);
  }

  /// Asked before each successor is generated.
  [[nodiscard, RIPOSTE_INLINE]] bool must_stop() { return expanded() >= due_ && !renew(); }
  /// Asked at each step of long work that generates no successors.
  [[nodiscard]] bool has_time() {
    if (++steps_ % 4096 == 0 && meter_.is_interrupted()) stop(Stop::budget);
    return !stopped();
  }
  [[nodiscard]] bool stopped() const { return stop_ != Stop::none; }
  [[nodiscard]] Stop reason() const { return stop_; }

  void stop(Stop reason) {
    stop_ = reason;
    due_ = 0;
  }
  void resume() { stop(Stop::none); }

  [[nodiscard, RIPOSTE_INLINE]] bool stops_at_length(int ply) {
    if (ply >= max_line) stop(Stop::too_deep);
    return ply >= max_line;
  }

  /// A solve that meets a key again on its path cannot go on, unless the game's rules end that.
  [[nodiscard, RIPOSTE_INLINE]] bool stops_at_cycle(const Frame<MoveOf<G>>& frame, int depth) {
    const bool is_cycle =
        KeyedGame<G> && !HasRepetition<G> && depth == unlimited_depth && frames.is_on_path(frame);
    if (is_cycle) stop(Stop::cycle);
    return is_cycle;
  }

  /// Runs `search()`, and stops it after `allowance` successors. False if that happened; the
  /// thread can then go on with other work.
  template <std::invocable Search>
  [[RIPOSTE_INLINE]] bool within(std::uint64_t allowance, const Search& search) {
    const std::uint64_t outer = std::exchange(limit_, std::min(limit_, expanded() + allowance));
    due_ = std::min(due_, limit_);
    search();
    limit_ = outer;
    if (stop_ != Stop::allowance) return true;
    if (expanded() < outer) resume();
    return false;
  }

 private:
  /// A game with a quiescence search has most states estimated, and usually at some cost. In chess
  /// the cache saves a tenth of the time, which is 17 Elo (3 to 31).
  static constexpr bool caches_estimates = KeyedGame<G> && HasNoisyMoves<G>;

  [[nodiscard, RIPOSTE_NOINLINE]] bool renew() {
    if (stopped()) return false;
    if (expanded() >= limit_) {
      stop(Stop::allowance);
      return false;
    }
    if (meter_.is_due(expanded())) {
      if (!meter_.refill(expanded())) {
        stop(Stop::budget);
        return false;
      }
      table.make_room(meter_.time_left());
    }
    due_ = std::min(limit_, meter_.granted());
    return true;
  }

  EstimateCache& estimates_;
  int root_depth_ = 0;
  bool selective_ = false;
  bool prunes_ = false;
  Budget::Meter meter_;
  /// The count of successors at which the budget and the allowance are next looked at.
  std::uint64_t due_ = 0;
  std::uint64_t limit_ = ~std::uint64_t{0};
  unsigned steps_ = 0;
  Stop stop_ = Stop::none;
};

}  // namespace riposte::detail::engine
