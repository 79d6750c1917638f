#pragma once

#include <riposte/core/detail/hide_macros.inc>

#include <algorithm>
#include <array>
#include <chrono>
#include <concepts>
#include <cstdint>
#include <iterator>

#include <riposte/engine/detail/flat_score.hpp>
#include <riposte/engine/engine.hpp>
#include <riposte/montecarlo/mcts.hpp>

namespace riposte {

namespace detail {

template <GameConcept G>
[[nodiscard]] bool is_forced(const G& game, const StateOf<G>& state) {
  return !game.is_over(state) && game.to_move(state) != chance &&
         std::ranges::distance(game.moves(state)) == 1;
}

/// Whether the caller asks only for the mover's strongest move, and for no exact value.
template <GameConcept G>
[[nodiscard]] bool only_wants_move(const G& game, const StateOf<G>& state,
                                   const EngineLimits& limits) {
  return limits.depth == max_depth && limits.selective.value_or(true) && !limits.all_moves &&
         limits.best_moves == 0 && !game.is_over(state) && game.to_move(state) != chance &&
         limits.player.value_or(game.to_move(state)) == game.to_move(state);
}

/// One call of `best_move`, which shares its limits between the engine and `mcts`.
template <CheckedGame G>
class MoveChoice {
 public:
  using Result = typename Engine<G>::Result;

  MoveChoice(const G& game, const StateOf<G>& state, const EngineLimits& limits)
      : engine_(game), state_(state), limits_(limits) {
    // Both check the options that they read.
    const engine::TimePlan plan(limits.game_clock, limits.clock);
    const Budget checked(checked_option("nodes", limits.nodes, 0), limits.time, {}, limits.clock);
    start_ = limits.clock();
    time_ = std::min(limits.time, plan.share());
  }

  [[nodiscard]] Result choose() {
    // The engine cannot search chance whose outcomes are not listed.
    if constexpr (ChanceGame<G> && !HasOutcomes<G>) {
      return by_playouts(search({.depth = 0}));
    } else {
      if (is_forced(engine_.game(), state_) || !has_flat_score()) return search(rest());
      Result tried = try_for_proof();
      if (tried.proven || tried.distance) return tried;
      return has_stopped_growing() ? search(rest()) : by_playouts(tried);
    }
  }

 private:
  /// What is left of the limits.
  [[nodiscard]] EngineLimits rest() const {
    EngineLimits left = limits_;
    if (left.nodes != unlimited) {
      left.nodes =
          std::max<std::int64_t>(left.nodes - static_cast<std::int64_t>(spent_.expanded), 0);
    }
    left.time = time_left(limits_.time);
    return left;
  }

  [[nodiscard]] Seconds time_left(Seconds of) const {
    return of == no_time_limit ? of : std::max(of - (limits_.clock() - start_), Seconds{});
  }

  [[nodiscard]] bool has_flat_score() {
    Walker<G> walker(engine_.game());
    Budget budget(std::min<std::int64_t>(limits_.nodes / 8, 2000), time_ / 8, limits_.stop,
                  limits_.clock);
    const bool is_flat =
        with_stack_for<G>([&] { return engine::has_flat_score(walker, state_, budget); });
    spent_ += walker.stats();
    // `mcts` finishes the playout that it has begun, so the length of a few is held back.
    if (is_flat && limits_.nodes != unlimited)
      limits_.nodes = limits_.nodes - static_cast<std::int64_t>(walker.expanded());
    return is_flat;
  }

  [[nodiscard]] Result search(const EngineLimits& limits) {
    Result result = engine_.search(state_, limits, [&](const Result& so_far) {
      work_ = {so_far.stats.expanded, work_[0], work_[1], work_[2], work_[3]};
    });
    result.stats = spent_ += result.stats;
    return result;
  }

  /// An eighth of the limits solves a small game, and costs the playouts little.
  [[nodiscard]] Result try_for_proof() {
    EngineLimits part = limits_;
    part.game_clock = {};
    part.time = time_ / 8;
    if (part.nodes != unlimited) part.nodes = part.nodes / 8;
    if (part.nodes == unlimited && part.time == no_time_limit) part.nodes = 1'000'000;
    return search(part);
  }

  /// Where two more depths cost little more, the engine has met most positions and a proof is near.
  [[nodiscard]] bool has_stopped_growing() const {
    return work_[4] > 0 && work_[0] - work_[2] < 2 * (work_[2] - work_[4]);
  }

  /// The value stays the engine's: a mean of playouts is no score of the game.
  [[nodiscard]] Result by_playouts(Result result) const {
    const auto found = mcts(engine_.game(), state_,
                            {.seed = limits_.seed,
                             .time = time_left(time_),
                             .nodes = rest().nodes,
                             .stop = limits_.stop,
                             .clock = limits_.clock});
    result.line = {result.move.emplace(*found.move)};
    result.stats += found.stats;
    return result;
  }

  Engine<G> engine_;
  const StateOf<G>& state_;
  EngineLimits limits_;
  Seconds start_{};
  /// The time for the move, which a game clock may shorten.
  Seconds time_{};
  Stats spent_;
  /// The successors up to the end of each of the last depths, the latest first.
  std::array<std::uint64_t, 5> work_{};
};

}  // namespace detail

/// A good move in one call. With no limit at all, it thinks for at most a second. It spends little
/// of a time limit on a forced move. Where `score` gives the engine nothing to go on, and the game
/// is too large to solve, `mcts` chooses.
template <CheckedGame G, Evaluator<G> E = GameScore>
[[nodiscard]] typename Engine<G, E>::Result best_move(const G& game, const StateOf<G>& state,
                                                      EngineLimits limits = {},
                                                      const E& evaluator = {}) {
  if (limits.depth == max_depth && limits.time == no_time_limit && limits.nodes == unlimited &&
      limits.game_clock.left == no_time_limit && !limits.stop.stop_possible()) {
    limits.time = std::chrono::seconds{1};
  }
  if (limits.time != no_time_limit && !limits.all_moves && detail::is_forced(game, state)) {
    limits.nodes = std::min<std::int64_t>(limits.nodes, 20'000);
  }
  if constexpr (std::same_as<E, GameScore>) {
    if (detail::only_wants_move(game, state, limits))
      return detail::MoveChoice<G>(game, state, limits).choose();
  }
  return Engine<G, E>(game, {}, evaluator).search(state, limits);
}

}  // namespace riposte

#include <riposte/core/detail/restore_macros.inc>
