#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <type_traits>
#include <utility>
#include <vector>

#include <riposte/core/bit_moves.hpp>
#include <riposte/core/detail/config.hpp>
#include <riposte/core/detail/scratch.hpp>
#include <riposte/core/detail/state_pool.hpp>
#include <riposte/core/move_list.hpp>
#include <riposte/core/result.hpp>
#include <riposte/core/rules.hpp>

namespace riposte::detail {

// Ranges that are known to hold their own elements. Any other might point into the state.
template <class R>
inline constexpr bool owns_elements = false;
template <class T, std::size_t N>
inline constexpr bool owns_elements<MoveList<T, N>> = true;
template <class T, std::size_t N>
inline constexpr bool owns_elements<std::array<T, N>> = true;
template <class T>
inline constexpr bool owns_elements<std::vector<T>> = true;
template <class T, class Mask>
inline constexpr bool owns_elements<BitMoves<T, Mask>> = true;
template <std::integral T>
inline constexpr bool owns_elements<std::ranges::iota_view<T, T>> = true;

[[noreturn]] inline void fail_no_outcomes() {
  fail("to_move() gave riposte::chance, but the game has no outcomes() to list what may happen");
}

/// How every search steps through a game: the one place that chooses between copying and
/// undoing, and that counts successors. Each thread has its own.
template <GameConcept G>
class Walker {
 public:
  using State = StateOf<G>;
  using Move = MoveOf<G>;

  explicit Walker(const G& game) : game_(game) {}

  [[nodiscard]] const G& game() const { return game_; }
  [[nodiscard]] std::uint64_t expanded() const { return expanded_; }
  [[nodiscard]] Stats stats() const { return {.expanded = expanded_}; }

  /// Returns `inspect(successor)`, and leaves `state` as it was. After an exception it may not
  /// be, so a search walks a copy of its root.
  template <class Inspect>
  [[RIPOSTE_INLINE]] auto visit(State& state, const Move& move, Inspect&& inspect) {
    ++expanded_;
    if constexpr (HasPlainUndo<G>) {
      game_.apply(state, move);
      auto found = inspect(state);
      game_.undo(state, move);
      return found;
    } else if constexpr (HasRecordedUndo<G>) {
      auto record = game_.apply(state, move);
      auto found = inspect(state);
      game_.undo(state, move, std::move(record));
      return found;
    } else if constexpr (is_large<State>) {
      const typename StatePool<State>::Loan successor(states_,
                                                      [&] { return game_.next(state, move); });
      return inspect(*successor);
    } else {
      State successor = game_.next(state, move);
      return inspect(successor);
    }
  }

  [[nodiscard, RIPOSTE_INLINE]] State successor(const State& state, const Move& move)
    requires HasNext<G>
  {
    ++expanded_;
    return game_.next(state, move);
  }

  /// Turns `state` into its successor, for good.
  [[RIPOSTE_INLINE]] void advance(State& state, const Move& move) {
    if constexpr (is_large<State> && !HasUndo<G>) {
      visit(state, move, [&](State& successor) { return &(state = std::move(successor)); });
    } else {
      ++expanded_;
      play(game_, state, move);
    }
  }

  /// The moves that `list()` gives, in a range that stays valid across `visit`.
  template <class List>
  [[nodiscard, RIPOSTE_INLINE]] decltype(auto) steady(const List& list) {
    if constexpr (is_stable<decltype(list())>) {
      return list();
    } else {
      return moves_.borrow([&](auto& copy) {
        for (auto&& move : list()) copy.push_back({static_cast<const Move&>(move)});
      });
    }
  }

  /// The legal moves, in such a range.
  [[nodiscard, RIPOSTE_INLINE]] decltype(auto) moves(const State& state) {
    return steady([&]() RIPOSTE_INLINE_LAMBDA -> decltype(auto) { return game_.moves(state); });
  }

  /// Likewise for a chance state's outcomes.
  [[nodiscard]] decltype(auto) outcomes(const State& state)
    requires HasOutcomes<G>
  {
    if constexpr (is_stable<decltype(game_.outcomes(state))>) {
      return game_.outcomes(state);
    } else {
      return outcomes_.borrow([&](auto& list) {
        for (auto&& outcome : game_.outcomes(state)) list.push_back(outcome);
      });
    }
  }

  /// Calls `each(move, probability)` for each outcome of a chance state, or with probability 1 for
  /// each move of any other.
  template <std::invocable<const Move&, double> Each>
  [[RIPOSTE_INLINE]] void for_each_branch(const State& state, const Each& each) {
    if (game_.to_move(state) != chance) {
      for (const Move& move : moves(state)) each(move, 1.0);
    } else if constexpr (HasOutcomes<G>) {
      for (const Outcome<Move>& outcome : outcomes(state)) each(outcome.move, outcome.probability);
    } else {
      fail_no_outcomes();
    }
  }

 private:
  template <class R>
  static constexpr bool is_stable = !HasUndo<G> || HasStableMoves<G> || owns_elements<R>;

  // A wrapper, because a vector of bare bools has no addressable elements.
  struct Copied {
    Move move;
    operator const Move&() const { return move; }
  };

  const G& game_;
  std::uint64_t expanded_ = 0;
  Scratch<Copied> moves_;
  Scratch<Outcome<Move>> outcomes_;
  [[RIPOSTE_NO_UNIQUE_ADDRESS]] std::conditional_t<is_large<State>, StatePool<State>,
                                                   std::false_type> states_;
};

/// The first legal move: what a search answers when it has no time or depth to find a better one.
template <GameConcept G>
[[nodiscard]] MoveOf<G> first_move(const G& game, const StateOf<G>& state) {
  auto&& moves = game.moves(state);
  auto first = std::ranges::begin(moves);
  if (first == std::ranges::end(moves)) fail_no_moves();
  return *first;
}

}  // namespace riposte::detail
