#pragma once

#include <chrono>

#include <riposte/engine/engine.hpp>

namespace riposte {

/// A good move in one call. With no limit at all, it thinks for at most a second.
template <CheckedGame G, Evaluator<G> E = GameScore>
[[nodiscard]] typename Engine<G, E>::Result best_move(const G& game, const StateOf<G>& state,
                                                      EngineLimits limits = {},
                                                      const E& evaluator = {}) {
  if (limits.depth == max_depth && limits.time == no_time_limit && limits.nodes == unlimited &&
      !limits.stop.stop_possible()) {
    limits.time = std::chrono::seconds{1};
  }
  return Engine<G, E>(game, {}, evaluator).search(state, limits);
}

}  // namespace riposte
