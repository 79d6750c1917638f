#pragma once

#include <cstddef>

#include <riposte/core/detail/config.hpp>
#include <riposte/engine/detail/move_order.hpp>
#include <riposte/engine/detail/node.hpp>
#include <riposte/engine/detail/worker.hpp>

namespace riposte::detail::engine {

/// Plays out the noisy moves beyond the horizon. A mover may also stand pat on the estimate, unless
/// it is threatened, and must then try every move.
template <AnyScorer Scorer>
[[nodiscard]] typename Scorer::Found quiescence(Worker<Scorer>& worker,
                                                typename Scorer::State& state, int ply,
                                                typename Scorer::Window window, bool wants_line,
                                                int moves_left = 64) {
  using Found = typename Scorer::Found;
  if (worker.stack.is_low()) {
    return worker.stack.on_new_stack([=, &worker, &state] {
      return quiescence(worker, state, ply, window, wants_line, moves_left);
    });
  }
  const Scorer& scorer = worker.scorer;
  const int side = scorer.side(worker.game().to_move(state));
  Decision<typename Scorer::Ranks> decision(side, window);
  if (side == 0 || moves_left == 0 || ply >= max_line) return scorer.estimate(state);
  const bool is_threatened = scorer.is_threatened(state);
  if (!is_threatened && decision.offer(worker.estimate(state), 0)) return decision.value();

  auto& frame = worker.frames[ply];
  auto& next = worker.frames[ply + 1];
  auto picker = is_threatened ? MovePicker<Scorer>(frame.moves, scorer, state)
                              : MovePicker<Scorer>(frame.moves, worker.game().noisy_moves(state));
  picker.queue(Entry::no_move);
  picker.rate_for(0, scorer, state, worker.history.advice(side, ply, false));
  for (std::size_t turn = 0; turn < picker.turns() && !worker.must_stop(); ++turn) {
    const std::size_t index = picker.pick(turn);
    const auto asked = decision.outer_window();
    if (wants_line) next.line.clear();
    const Found found = worker.walker.visit(state, picker.move(index), [&](auto& child) {
      const auto end = scorer.ending(child, ply + 1);
      return end ? *end : quiescence(worker, child, ply + 1, asked, wants_line, moves_left - 1);
    });
    if (wants_line && asked.holds(found.rank)) frame.set_line(picker.move(index), next);
    if (decision.offer(found, index)) break;
  }
  return {decision.value().rank, true};
}

/// The value of an unfinished state with no depth left.
template <AnyScorer Scorer>
[[nodiscard, RIPOSTE_INLINE]] inline typename Scorer::Found horizon_value(
    Worker<Scorer>& worker, typename Scorer::State& state, [[maybe_unused]] int ply,
    [[maybe_unused]] typename Scorer::Window window, [[maybe_unused]] bool wants_line) {
  if constexpr (HasNoisyMoves<typename Scorer::Game>) {
    return quiescence(worker, state, ply, window, wants_line);
  } else {
    return worker.scorer.estimate(state);
  }
}

}  // namespace riposte::detail::engine
