#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <new>
#include <optional>
#include <type_traits>

#include <riposte/core/detail/config.hpp>
#include <riposte/core/detail/walker.hpp>
#include <riposte/core/random_play.hpp>
#include <riposte/montecarlo/detail/sides.hpp>

namespace riposte::detail::mc {

/// The move of a player who leaves it to chance, or of chance itself.
template <GameConcept G>
[[nodiscard, RIPOSTE_INLINE]] inline MoveOf<G> drawn_move(const G& game, const StateOf<G>& state,
                                                          Player mover, Rng& rng) {
  return mover == chance ? riposte::random_outcome(game, state, rng)
                         : riposte::random_move(game, state, rng);
}

/// Whether the game goes no further, though it is not over. Everybody then scores 0, as in the
/// engine. A search's root is never asked.
template <GameConcept G>
[[nodiscard, RIPOSTE_INLINE]] inline bool repeats([[maybe_unused]] const G& game,
                                                  [[maybe_unused]] const StateOf<G>& state) {
  if constexpr (HasRepetition<G>) {
    return !game.is_over(state) && game.is_repetition(state);
  } else {
    return false;
  }
}

template <GameConcept G>
[[nodiscard]] bool has_won(const G& game, const StateOf<G>& state, Player side) {
  if (!game.is_over(state)) return false;
  const std::optional<Player> won = riposte::winner(game, state);
  return won && same_team(game, *won, side);
}

template <GameConcept G>
[[nodiscard, RIPOSTE_INLINE]] inline MoveOf<G> playout_move(const G& game, const StateOf<G>& state,
                                                            Player mover,
                                                            [[maybe_unused]] Player side,
                                                            Rng& rng) {
  if constexpr (HasPlayoutMove<G>) {
    if (side != chance) return game.playout_move(state, rng);
  }
  return drawn_move(game, state, mover, rng);
}

/// Whether a copy takes only a few instructions.
template <class T>
inline constexpr bool is_small =
    std::is_trivially_copyable_v<T> &&
    sizeof(T) <= 64;  // NOLINT(bugprone-sizeof-expression): T may be a pointer

template <class State, class Owner, class Move>
void takes_reference(State (Owner::*next)(const State&, Move) const);

/// Whether `state = next(state, move)` copies the state in and then out again. That matters if it
/// is too large for registers, and too small to dwarf the stall of reading what was just written.
template <GameConcept G>
inline constexpr bool copies_twice =
    !HasUndo<G> && is_small<StateOf<G>> && !is_small<std::array<StateOf<G>, 2>> &&
    requires { mc::takes_reference(&G::next); };

struct NoRecord {
  void operator()(const auto& /*state*/, const auto& /*move*/, Player /*side*/) const {}
};

/// Plays on to the end of the game, but no more than `most_moves`, and tells `record` of each.
template <GameConcept G,
          std::invocable<const StateOf<G>&, const MoveOf<G>&, Player> Record = NoRecord>
[[RIPOSTE_NOINLINE, RIPOSTE_FLATTEN]] void play_out(Walker<G>& walker, StateOf<G>& state,
                                                    Sides<G> sides, std::int64_t most_moves,
                                                    Rng& rng, Record record = {}) {
  // Local copies stay in registers. Through references, each store might alias the others.
  std::conditional_t<is_small<StateOf<G>>, StateOf<G>, StateOf<G>&> now = state;
  Rng dice = rng;
  const G& game = walker.game();
  const auto goes_on = [&](const StateOf<G>& at) {
    return most_moves-- > 0 && !game.is_over(at) && !repeats(game, at);
  };
  const auto move_at = [&](const StateOf<G>& at) {
    const Player mover = game.to_move(at);
    const Player side = sides.of(mover);
    MoveOf<G> move = playout_move(game, at, mover, side, dice);
    record(at, move, side);
    return move;
  };
  if constexpr (copies_twice<G>) {
    // Two states take turns, so that `next` builds each where it is needed.
    while (goes_on(now)) {
      const StateOf<G> other = walker.successor(now, move_at(now));
      if (!goes_on(other)) {
        now = other;
        break;
      }
      ::new (static_cast<void*>(&now)) StateOf<G>(walker.successor(other, move_at(other)));
    }
  } else {
    while (goes_on(now)) walker.advance(now, move_at(now));
  }
  if constexpr (is_small<StateOf<G>>) state = now;
  rng = dice;
}

}  // namespace riposte::detail::mc
