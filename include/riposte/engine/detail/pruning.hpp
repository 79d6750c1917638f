#pragma once

#include <cstddef>
#include <optional>

#include <riposte/core/detail/config.hpp>
#include <riposte/engine/detail/move_order.hpp>
#include <riposte/engine/detail/node.hpp>
#include <riposte/engine/detail/worker.hpp>

// The cut-offs that never change a value.
namespace riposte::detail::engine {

/// The game's bounds on a state, or none where they cannot help. The root has to name a move.
template <AnyScorer Scorer>
[[nodiscard, RIPOSTE_INLINE]] inline Bounds<typename Scorer::Rank> known_bounds(
    const Scorer& scorer, const typename Scorer::State& state,
    const Frame<typename Scorer::Move>& frame, int depth) {
  // Where the parent has tried them in vain, only estimates need them again.
  const bool tried = frame.looked_at && (depth == unlimited_depth || !Scorer::has_value_bounds);
  if (!Scorer::tests_bounds || frame.ply == 0 || tried)
    return {Scorer::open.alpha, Scorer::open.beta};
  return scorer.bounds(state, frame.ply);
}

/// Where those bounds and not the moves give a state its value, the line ends at the state.
template <AnyScorer Scorer>
[[nodiscard, RIPOSTE_INLINE]] inline typename Scorer::Found within_bounds(
    typename Scorer::Found found, Bounds<typename Scorer::Rank> known,
    Frame<typename Scorer::Move>& frame) {
  if constexpr (Scorer::has_value_bounds) {
    const auto kept = known.lower == known.upper ? typename Scorer::Found{known.lower}
                                                 : Scorer::clamped(found, known);
    if (frame.wants_line && kept != found) frame.line.clear();
    return kept;
  } else {
    return found;
  }
}

/// Enhanced transposition cut-offs: before any move of a decision is searched, generates all the
/// successors, and settles those that the game's rules or the table can.
template <AnyScorer Scorer>
class EnhancedCutoffs {
  using G = typename Scorer::Game;
  using State = typename Scorer::State;
  using Found = typename Scorer::Found;
  using Choice = Decision<typename Scorer::Ranks>;

 public:
  /// Without a priority, it also notes the successors' estimates, to order the moves by.
  static constexpr bool estimates = !HasPriority<G>;

  /// Whether it saves more than it costs, where the successors have `depth`.
  [[nodiscard]] static bool pays(int depth) {
    return estimates ? depth >= 2 : KeyedGame<G> && depth >= 3;
  }

  /// Whether the decision needs no search. At the root and on a line it only takes notes. The table
  /// is read in a second pass, so that its cache misses overlap.
  [[nodiscard, RIPOSTE_INLINE]] static bool cuts_off(Worker<Scorer>& worker, State& state,
                                                     const Frame<MoveOf<G>>& frame,
                                                     MovePicker<Scorer>& picker, int depth,
                                                     Choice& decision) {
    const int ply = frame.ply + 1;
    const bool may_settle = frame.ply > 0 && !frame.wants_line;
    if constexpr (estimates) picker.use_estimates();
    const auto offer = [&](std::size_t index, const std::optional<Found>& known) {
      picker[index].settled = known.has_value();
      return known && decision.offer(*known, index);
    };
    for (std::size_t index = 0; index < picker.size() && !worker.must_stop(); ++index) {
      Candidate<MoveOf<G>>& candidate = picker[index];
      const auto known =
          worker.walker.visit(state, candidate.move, [&](State& child) RIPOSTE_INLINE_LAMBDA {
            std::optional<Found> by_rules = value_by_rules(worker.scorer, child, ply, decision);
            if (by_rules && may_settle) return by_rules;
            if (!by_rules) {
              candidate.key = worker.table.key_after(frame.key, index, child);
              worker.table.prefetch(candidate.key);
            }
            if constexpr (estimates) candidate.estimate = worker.scorer.rough(child, decision.side);
            return std::optional<Found>{};
          });
      if (offer(index, known)) return true;
    }
    for (std::size_t index = 0; may_settle && index < picker.size() && !worker.stopped(); ++index) {
      if (picker[index].settled) continue;
      const Entry entry = worker.table.probe(picker[index].key, depth).entry;
      if (offer(index, worker.table.cutoff(entry, depth, ply, decision.outer_window())))
        return true;
    }
    return worker.stopped();
  }

 private:
  [[nodiscard, RIPOSTE_INLINE]] static std::optional<Found> value_by_rules(
      const Scorer& scorer, const State& child, int ply, [[maybe_unused]] const Choice& decision) {
    if (const std::optional<Found> end = scorer.ending(child, ply)) return end;
    if constexpr (Scorer::tests_bounds) {
      return bounds_cutoff(scorer.bounds(child, ply), decision.outer_window());
    } else {
      return std::nullopt;
    }
  }
};

}  // namespace riposte::detail::engine
