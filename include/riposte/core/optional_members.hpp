#pragma once

#include <riposte/core/detail/hide_macros.inc>

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>

#include <riposte/core/concepts.hpp>
#include <riposte/core/random.hpp>

// One concept for each optional member of a game. docs/reference.md states what each promises.
namespace riposte {

template <class G>
concept HasPlayers = requires(const G& game) {
  { game.players() } -> std::convertible_to<int>;
};

template <class G>
concept HasTeams = requires(const G& game, Player player) {
  { game.team(player) } -> std::equality_comparable;
};

template <class G>
concept HasWinner = requires(const G& game, const StateOf<G>& state) {
  { game.winner(state) } -> std::convertible_to<std::optional<Player>>;
};

template <class G>
concept HasOutcomes = requires(const G& game, const StateOf<G>& state) {
  { game.outcomes(state) } -> RangeOf<Outcome<MoveOf<G>>>;
};

template <class G>
concept HasRandomOutcome = requires(const G& game, const StateOf<G>& state, Rng& rng) {
  { game.random_outcome(state, rng) } -> std::convertible_to<MoveOf<G>>;
};

template <class G>
concept HasDepthCost = requires(const G& game, const StateOf<G>& state) {
  { game.depth_cost(state) } -> std::convertible_to<int>;
};

template <class G>
using ViewOf = typename G::View;

template <class G>
concept HasView = requires(const G& game, const StateOf<G>& state, Player player) {
  { game.view(state, player) } -> std::convertible_to<ViewOf<G>>;
};

template <class G>
concept HasSample = requires(const G& game, const ViewOf<G>& view, Rng& rng) {
  { game.sample(view, rng) } -> std::convertible_to<StateOf<G>>;
};

/// How likely a sample is, given what play has revealed, up to a constant. 0 rules it out.
template <class G>
concept HasSampleWeight = requires(const G& game, const ViewOf<G>& view, const StateOf<G>& state) {
  { game.sample_weight(view, state) } -> std::convertible_to<double>;
};

/// Names an information set: equal for two views of one player just if it cannot tell them apart.
template <class G>
concept HasViewKey = requires(const G& game, const ViewOf<G>& view) {
  { game.view_key(view) } -> std::convertible_to<std::uint64_t>;
};

template <class G>
concept HasObserved =
    requires(const G& game, const StateOf<G>& state, const MoveOf<G>& move, Player player) {
      { game.observed(state, move, player) } -> std::equality_comparable;
    };

template <class G>
concept HasKey = requires(const G& game, const StateOf<G>& state) {
  { game.key(state) } -> std::convertible_to<std::uint64_t>;
};

/// Like `key`, but shared by positions that play alike, such as mirror images.
template <class G>
concept HasSymmetricKey = requires(const G& game, const StateOf<G>& state) {
  { game.symmetric_key(state) } -> std::convertible_to<std::uint64_t>;
};

template <class G>
concept HasRepetition = requires(const G& game, const StateOf<G>& state) {
  { game.is_repetition(state) } -> std::convertible_to<bool>;
};

/// Bounds on `score` in this state and in every state that can follow it.
template <class G>
concept HasScoreBounds = requires(const G& game, const StateOf<G>& state, Player player) {
  { game.score_bounds(state, player) } -> std::convertible_to<Bounds<ScoreOf<G>>>;
};

/// Bounds on what an unfinished state is worth under perfect play.
template <class G>
concept HasValueBounds = requires(const G& game, const StateOf<G>& state, Player player) {
  { game.value_bounds(state, player) } -> std::convertible_to<Bounds<ScoreOf<G>>>;
};

/// A guess at how good a move is for its player. Higher is tried first.
template <class G>
concept HasPriority = requires(const G& game, const StateOf<G>& state, const MoveOf<G>& move) {
  { game.priority(state, move) } -> std::convertible_to<int>;
};

/// The legal moves worth searching: at least one, and a best one among them.
template <class G>
concept HasPromisingMoves = requires(const G& game, const StateOf<G>& state) {
  { game.promising_moves(state) } -> RangeOf<MoveOf<G>>;
};

/// The legal moves, such as captures, that must be played out before a state is scored.
template <class G>
concept HasNoisyMoves = requires(const G& game, const StateOf<G>& state) {
  { game.noisy_moves(state) } -> RangeOf<MoveOf<G>>;
};

/// Whether a legal move changes the score sharply, so that it is not to be treated as a quiet one.
template <class G>
concept HasIsNoisy = requires(const G& game, const StateOf<G>& state, const MoveOf<G>& move) {
  { game.is_noisy(state, move) } -> std::convertible_to<bool>;
};

/// Whether the player to move must answer a threat, such as check, so that `score` means little.
template <class G>
concept HasThreatened = requires(const G& game, const StateOf<G>& state) {
  { game.is_threatened(state) } -> std::convertible_to<bool>;
};

/// A pass that can be played though `moves` does not list it. Empty where passing might help.
template <class G>
concept HasNullMove = requires(const G& game, const StateOf<G>& state) {
  { game.null_move(state) } -> std::same_as<std::optional<MoveOf<G>>>;
};

/// A uniformly random legal move, found without listing them all.
template <class G>
concept HasRandomMove = requires(const G& game, const StateOf<G>& state, Rng& rng) {
  { game.random_move(state, rng) } -> std::convertible_to<MoveOf<G>>;
};

/// The legal move that a playout makes: a quick policy, better than chance.
template <class G>
concept HasPlayoutMove = requires(const G& game, const StateOf<G>& state, Rng& rng) {
  { game.playout_move(state, rng) } -> std::convertible_to<MoveOf<G>>;
};

template <class G>
concept HasStateText = requires(const G& game, const StateOf<G>& state) {
  { game.state_text(state) } -> std::convertible_to<std::string>;
};

template <class G>
concept HasMoveText = requires(const G& game, const MoveOf<G>& move) {
  { game.move_text(move) } -> std::convertible_to<std::string>;
};

/// `static constexpr bool stable_moves = true`: `apply` never disturbs a range of moves.
template <class G>
concept HasStableMoves = std::bool_constant<G::stable_moves>::value;

/// `static constexpr bool score_tells_distance = true`: a quicker win already scores higher.
template <class G>
concept ScoreTellsDistance = std::bool_constant<G::score_tells_distance>::value;

template <class G>
concept ChanceGame = GameConcept<G> && (HasOutcomes<G> || HasRandomOutcome<G>);

template <class G>
concept HiddenGame = GameConcept<G> && HasView<G> && HasSample<G>;

}  // namespace riposte

#include <riposte/core/detail/restore_macros.inc>
