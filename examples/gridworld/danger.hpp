#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "gridworld/approaches.hpp"
#include "gridworld/game.hpp"
#include "gridworld/memo.hpp"

namespace gridworld {

/// The risk of the agent's safest way out: it runs to some cell by a shortest path and waits
/// there until the horizon. A way's risk is that of its worst moment. This is what sees a dead end
/// or a pincer that lies beyond the depth of the search.
class Danger {
 public:
  Danger(const Game& game, EnemyKind kind) : game_(&game), flood_(game.maze()), kind_(kind) {}

  /// From 0 to 1.
  [[nodiscard]] float risk(const State& state) {
    if (state.cloak_timer >= danger_horizon) return 0;
    std::uint64_t threats = 0;
    for_each_threat(state, [&](Threat threat) {
      threats += riposte::mix(std::uint64_t{threat.cell} * 2 + (threat.moves_first ? 2 : 1));
    });
    if (threats == 0) return 0;
    const Cell agent = state.agent * 64 + static_cast<Cell>(state.cloak_timer + 1);
    return memo_.recall(riposte::mix(threats + agent) ^ state.items.hash(),
                        [&] { return lowest_risk(state); });
  }

 private:
  /// Cells this far apart share a `Spot`; no two of them are on one way out.
  static constexpr Cell period = 32;
  static_assert(period > 2 * danger_horizon);

  struct Threat {
    Cell cell;
    bool moves_first;
  };

  struct Spot {
    std::unique_ptr<Approaches> approaches;
    /// The latest escape to pass here, and the lowest risk with which it did.
    std::uint64_t escape = 0;
    float risk = 0;
  };

  template <class Visit>
  void for_each_threat(const State& state, const Visit& visit) const {
    int index = 0;
    for (const Cell enemy : game_->enemies(state)) {
      const bool moves_first = state.turn != State::agents_turn && index >= state.turn;
      if (manhattan(enemy, state.agent) <= 2 * danger_horizon + 1) visit({enemy, moves_first});
      ++index;
    }
  }

  [[nodiscard]] Spot& spot(Cell cell) {
    Spot& found = spots_[cell / max_side % period * period + cell % period];
    if (!found.approaches || found.approaches->target() != cell) {
      found.approaches = std::make_unique<Approaches>(game_->maze(), flood_, kind_, cell);
    }
    return found;
  }

  /// That some enemy has reached the target by the end of step `time`.
  [[nodiscard]] float hazard(const Approaches& approaches, int time) const {
    float safe = 1;
    for (const auto [cell, moves_first] : threats_) {
      safe *= 1 - approaches.chance(cell, moves_first ? time + 1 : time);
    }
    return 1 - safe;
  }

  [[nodiscard, gnu::noinline]] float lowest_risk(const State& state) {
    threats_.clear();
    for_each_threat(state, [&](Threat threat) { threats_.push_back(threat); });
    ++escapes_;
    lowest_ = 1;
    run(state, *spot(state.agent).approaches, {state.agent, 0}, 0);
    return lowest_;
  }

  void run(const State& state, const Approaches& home, Arrival at, float risk) {
    Spot& here = spot(at.cell);
    if (here.escape == escapes_ && here.risk <= risk) return;
    here.escape = escapes_;
    here.risk = risk;
    // A cloak or the last food ends the danger before the enemies move again.
    const bool shelters = state.items.has(at.cell) &&
                          (state.items.food() == 1 || game_->maze().tile(at.cell) == Tile::cloak);
    if (at.steps > state.cloak_timer) {
      risk = std::max(risk, hazard(*here.approaches, shelters ? at.steps - 1 : at.steps));
    }
    if (risk >= lowest_) return;
    const float waiting = shelters ? risk : hazard(*here.approaches, danger_horizon);
    lowest_ = std::min(lowest_, std::max(risk, waiting));
    if (at.steps == danger_horizon) return;
    for (const Action action : game_->maze().exits(at.cell)) {
      const Arrival next{step(at.cell, action), at.steps + 1};
      if (risk < lowest_ && home.steps(next.cell) == next.steps) run(state, home, next, risk);
    }
  }

  const Game* game_;
  Flood flood_;
  EnemyKind kind_;
  Memo<float> memo_;
  std::vector<Spot> spots_ = std::vector<Spot>(std::size_t{period} * period);
  std::vector<Threat> threats_;
  std::uint64_t escapes_ = 0;
  float lowest_ = 0;
};

}  // namespace gridworld
