#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

#include <riposte/engine/decision.hpp>
#include <riposte/engine/move_picker.hpp>
#include <riposte/engine/node.hpp>

namespace riposte::detail {

/// Plays out the noisy moves beyond the horizon. Each mover may also settle for the estimate.
template <class Judge, class Searcher>
class Quiescence {
  using G = typename Judge::Game;
  using State = StateOf<G>;
  using Rank = typename Judge::Rank;
  using Found = Finding<Rank>;

 public:
  [[nodiscard]] static Found search(Searcher& searcher, State& state, Place place,
                                    Window<Rank> window, int moves_left = 64) {
    searcher.stack_.check();
    const Judge& judge = searcher.judge();
    const Found estimate{judge.estimate(state), Doubt::horizon};
    const int side = judge.side(judge.game().to_move(state));
    Decision<typename Judge::Ranks> decision(side, window);
    if (side == 0 || moves_left == 0 || place.ply >= max_line || decision.offer(estimate, 0))
      return estimate;
    MovePicker<Judge> picker(searcher.workspace_.lists, judge.game().noisy_moves(state));
    picker.rate(judge, state, Entry::no_hint, searcher.advice(side, place));
    for (std::size_t turn = 0; turn < picker.turns() && !searcher.must_stop(); ++turn) {
      const std::size_t index = picker.pick(turn);
      const Place next = place.after<G>(index);
      const Found found = searcher.walker().visit(state, picker.move(index), [&](State& child) {
        const std::optional<Found> end = searcher.ending(child, next);
        return end ? *end : search(searcher, child, next, decision.outer_window(), moves_left - 1);
      });
      if (decision.offer(found, index)) break;
    }
    return {decision.finding().rank, decision.best.doubt | Doubt::horizon};
  }
};

}  // namespace riposte::detail
