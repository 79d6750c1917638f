#pragma once

#include <riposte/core/detail/hide_macros.inc>

#include <string_view>
#include <type_traits>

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
    static_assert(
        HasNext<G> || HasUndo<G>,
        "the game needs `State next(const State&, Move) const`, or `apply(State&, Move) const` "
        "with `undo(State&, Move, Undo) const`; leave out Undo if apply returns void");
    static_assert(HasIsOver<G>, "the game needs `bool is_over(const State&) const`");
    static_assert(HasScore<G>, "the game needs `score(const State&, Player) const`, signed");
  }
  return true;
}

template <class T>
concept Answer = !std::is_void_v<T>;

template <class T>
concept FunctionAddress =
    std::is_member_function_pointer_v<T> || std::is_function_v<std::remove_pointer_t<T>>;

/// A hidden game may give a text to its views alone.
template <class G>
concept HasViewText = requires(const G& game, const ViewOf<G>& view) { game.state_text(view); };

struct NoView {};

template <class G>
struct AnyView {
  using Type = NoView;
};

template <class G>
  requires requires { typename G::View; }
struct AnyView<G> {
  using Type = typename G::View;
};

/// Whether a function of this name can hardly be a helper, and a search that ignored it would be
/// wrong.
constexpr bool is_rule(std::string_view name) {
  return name == "team" || name == "depth_cost" || name == "is_repetition" || name == "observed" ||
         name == "sample_weight";
}

// A macro, because no template can take the name of a member. A call that works only when the
// game or an argument may be changed is unmistakable; any other function may be a helper.
#define RIPOSTE_NEAR_MISS(name, arguments, fits, Result, signature)                               \
  if constexpr (!(fits)) {                                                                        \
    constexpr bool answers = requires(G& game, State& s, Move& m, Player p, Rng& r, View& v) {    \
      { game.name arguments } -> Result;                                                          \
    };                                                                                            \
    constexpr bool answers_when_const =                                                           \
        requires(const G& game, const State& s, const Move& m, Player p, Rng& r, const View& v) { \
          game.name arguments;                                                                    \
        };                                                                                        \
    static_assert(!Stops || !answers || answers_when_const,                                       \
                  "a const is missing, so this member would be ignored: `" signature "`");        \
    constexpr bool is_function = requires {                                                       \
      { &G::name } -> FunctionAddress;                                                            \
    };                                                                                            \
    static_assert(!Stops || !is_function || !is_rule(#name),                                      \
                  "this member would be ignored, unless it is `" signature "`");                  \
    report(answers || is_function, #name, signature);                                             \
  }

/// Calls `report(is_near_miss, name, signature)` for each optional member that `G` cannot offer.
/// A near miss is a public function of that name. With `Stops`, an unmistakable one is an error.
template <GameConcept G, bool Stops, class Report>
constexpr bool find_near_misses([[maybe_unused]] const Report& report) {
  using State = StateOf<G>;
  using Move = MoveOf<G>;
  using View = typename AnyView<G>::Type;
  RIPOSTE_NEAR_MISS(players, (), HasPlayers<G>, std::convertible_to<int>, "int players() const")
  RIPOSTE_NEAR_MISS(team, (p), HasTeams<G>, Answer, "int team(Player) const")
  RIPOSTE_NEAR_MISS(winner, (s), HasWinner<G>, Answer,
                    "std::optional<Player> winner(const State&) const")
  RIPOSTE_NEAR_MISS(outcomes, (s), HasOutcomes<G>, Answer,
                    "RangeOf<Outcome<Move>> outcomes(const State&) const")
  RIPOSTE_NEAR_MISS(random_outcome, (s, r), HasRandomOutcome<G>, Answer,
                    "Move random_outcome(const State&, Rng&) const")
  RIPOSTE_NEAR_MISS(depth_cost, (s), HasDepthCost<G>, Answer, "int depth_cost(const State&) const")
  RIPOSTE_NEAR_MISS(view, (s, p), HasView<G>, Answer, "View view(const State&, Player) const")
  RIPOSTE_NEAR_MISS(sample, (v, r), HasSample<G>, Answer, "State sample(const View&, Rng&) const")
  RIPOSTE_NEAR_MISS(sample_weight, (v, s), HasSampleWeight<G>, Answer,
                    "double sample_weight(const View&, const State&) const")
  RIPOSTE_NEAR_MISS(view_key, (v), HasViewKey<G>, Answer,
                    "std::uint64_t view_key(const View&) const")
  RIPOSTE_NEAR_MISS(observed, (s, m, p), HasObserved<G>, Answer,
                    "auto observed(const State&, const Move&, Player) const")
  RIPOSTE_NEAR_MISS(key, (s), HasKey<G>, Answer, "std::uint64_t key(const State&) const")
  RIPOSTE_NEAR_MISS(symmetric_key, (s), HasSymmetricKey<G>, Answer,
                    "std::uint64_t symmetric_key(const State&) const")
  RIPOSTE_NEAR_MISS(is_repetition, (s), HasRepetition<G>, Answer,
                    "bool is_repetition(const State&) const")
  RIPOSTE_NEAR_MISS(score_bounds, (s, p), HasScoreBounds<G>, Answer,
                    "Bounds<Score> score_bounds(const State&, Player) const")
  RIPOSTE_NEAR_MISS(value_bounds, (s, p), HasValueBounds<G>, Answer,
                    "Bounds<Score> value_bounds(const State&, Player) const")
  RIPOSTE_NEAR_MISS(priority, (s, m), HasPriority<G>, Answer,
                    "int priority(const State&, const Move&) const")
  RIPOSTE_NEAR_MISS(promising_moves, (s), HasPromisingMoves<G>, Answer,
                    "RangeOf<Move> promising_moves(const State&) const")
  RIPOSTE_NEAR_MISS(noisy_moves, (s), HasNoisyMoves<G>, Answer,
                    "RangeOf<Move> noisy_moves(const State&) const")
  RIPOSTE_NEAR_MISS(is_noisy, (s, m), HasIsNoisy<G>, Answer,
                    "bool is_noisy(const State&, const Move&) const")
  RIPOSTE_NEAR_MISS(is_threatened, (s), HasThreatened<G>, Answer,
                    "bool is_threatened(const State&) const")
  RIPOSTE_NEAR_MISS(null_move, (s), HasNullMove<G>, Answer,
                    "std::optional<Move> null_move(const State&) const")
  RIPOSTE_NEAR_MISS(random_move, (s, r), HasRandomMove<G>, Answer,
                    "Move random_move(const State&, Rng&) const")
  RIPOSTE_NEAR_MISS(playout_move, (s, r), HasPlayoutMove<G>, Answer,
                    "Move playout_move(const State&, Rng&) const")

  RIPOSTE_NEAR_MISS(state_text, (s), HasStateText<G> || HasViewText<G>, Answer,
                    "std::string state_text(const State&) const")
  RIPOSTE_NEAR_MISS(move_text, (m), HasMoveText<G>, Answer,
                    "std::string move_text(const Move&) const")
  return true;
}

#undef RIPOSTE_NEAR_MISS

struct Unreported {
  constexpr void operator()(bool /*is_near_miss*/, const char* /*name*/,
                            const char* /*signature*/) const {}
};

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
concept CheckedRules = detail::name_missing_rules<G>() && GameConcept<G>;

/// What the searches ask for: it also refuses an optional member that is unmistakably amiss.
template <class G>
concept CheckedGame = CheckedRules<G> && detail::find_near_misses<G, true>(detail::Unreported{});

/// Likewise for the searches that are handed a `View`.
template <class G>
concept CheckedHiddenGame = CheckedGame<G> && detail::name_missing_hidden_rules<G>();

}  // namespace riposte

#include <riposte/core/detail/restore_macros.inc>
