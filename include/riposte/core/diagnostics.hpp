#pragma once

#include <riposte/core/concepts.hpp>
#include <riposte/core/optional_members.hpp>

namespace riposte {
namespace detail {

template <class G>
constexpr bool name_missing_rules() {
  static_assert(HasState<G>, "the game needs a copyable type `State`");
  static_assert(HasMove<G>, "the game needs a copyable type `Move` that has ==");
  if constexpr (HasState<G> && HasMove<G>) {
    static_assert(HasToMove<G>, "the game needs `Player to_move(const State&) const`");
    static_assert(HasMoves<G>, "the game needs `moves(const State&) const`, a range of Move");
    static_assert(HasNext<G> || HasUndo<G>,
                  "the game needs `State next(const State&, Move) const`, or `apply` and `undo`");
    static_assert(HasIsOver<G>, "the game needs `bool is_over(const State&) const`");
    static_assert(HasScore<G>, "the game needs `score(const State&, Player) const`, signed");
  }
  return true;
}

template <class G>
constexpr bool name_missing_hidden_rules() {
  static_assert(requires { typename G::View; }, "this search needs a type `View`");
  static_assert(HasSample<G>, "this search needs `State sample(const View&, Rng&) const`");
  return true;
}

}  // namespace detail

/// `GameConcept`, but a game that falls short gets an error that starts with what it lacks,
/// where a plain concept would bury that under the candidates of the call.
template <class G>
concept CheckedGame = detail::name_missing_rules<G>() && GameConcept<G>;

/// Likewise for the searches that are handed a `View`.
template <class G>
concept CheckedHiddenGame = CheckedGame<G> && detail::name_missing_hidden_rules<G>();

}  // namespace riposte
