#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

#include <riposte/core/detail/sampler.hpp>
#include <riposte/core/evaluator.hpp>
#include <riposte/core/key.hpp>
#include <riposte/montecarlo/detail/find_from.hpp>
#include <riposte/montecarlo/detail/reward.hpp>
#include <riposte/montecarlo/detail/store.hpp>
#include <riposte/montecarlo/prediction.hpp>

namespace riposte::detail::mc {

/// A move that only some samples allow.
template <class Move>
struct SampledMove {
  Move move;
  /// Samples may even disagree on whose turn it is.
  Player mover;
  /// The visits to its parent at which it was legal.
  std::uint32_t availability = 0;

  [[nodiscard]] bool is(const Move& other, Player by) const { return move == other && mover == by; }
};

/// A step in one player's own tree: a move that the player chooses, or what it sees of any move.
template <class Move, class Observation>
struct PrivateStep {
  std::optional<Move> move;
  std::optional<Observation> seen{};
  std::uint32_t availability = 0;

  [[nodiscard]] bool is(const Move& other, Player /*by*/) const { return move && *move == other; }
};

template <class G>
using ObservationOf = std::remove_cvref_t<decltype(std::declval<const G&>().observed(
    std::declval<const StateOf<G>&>(), std::declval<const MoveOf<G>&>(), Player{}))>;

/// What kind of tree a game, a source of states and an evaluator call for.
template <GameConcept G, class S, TreeEvaluator<G> E>
struct TreePlan {
  using Game = G;
  using Source = S;
  using Evaluator = E;

  static constexpr bool is_hidden = S::is_hidden;
  /// Each player has a tree of its own.
  static constexpr bool is_secret = is_hidden && HasObserved<G>;
  static constexpr bool is_guided = !riposte::Evaluator<E, G> || Predictor<E, G>;
  static constexpr bool has_playout_hints = !is_hidden && !is_guided;
  /// Whether `score` steers the search before a game is over. Estimates do not see past a random
  /// event: in Pig they would never roll.
  static constexpr bool has_estimates = has_playout_hints && !ChanceGame<G>;
  /// Whether lines that reach the same position share its node. What is a repetition depends on
  /// the line, and positions with one `symmetric_key` have different moves. About +20 Elo in Hex
  /// and Connect Four, and far shorter proofs.
  static constexpr bool is_graph =
      !is_hidden && !HasRepetition<G> && (HasKey<G> || HasDescribedKey<G>);

  /// What scores a finished game.
  using Scorer = std::conditional_t<is_guided, GameScore, E>;
  using Score = ValueOf<G, Scorer>;
  using Reward = RewardFor<Score>;

  [[nodiscard]] static auto label(const MoveOf<G>& move, [[maybe_unused]] Player mover) {
    if constexpr (is_secret) {
      return PrivateStep<MoveOf<G>, ObservationOf<G>>{move};
    } else if constexpr (is_hidden) {
      return SampledMove<MoveOf<G>>{move, mover};
    } else {
      return move;
    }
  }

  using Label = decltype(label(std::declval<const MoveOf<G>&>(), Player{}));
  using Hints =
      std::conditional_t<has_playout_hints, PlayoutHints, PlainHints<is_guided, is_hidden>>;
  using Store = mc::Store<Label, Reward, Hints>;
  using Node = typename Store::Node;
  using Edge = typename Store::Edge;

  [[nodiscard]] static const MoveOf<G>& move_of(const Edge& edge) {
    const Label& label = edge.label;
    if constexpr (is_secret) {
      return *label.move;
    } else if constexpr (is_hidden) {
      return label.move;
    } else {
      return label;
    }
  }

  [[nodiscard]] static Reward reward(const G& game, const E& evaluator, const StateOf<G>& state,
                                     Player player) {
    if constexpr (is_guided) {
      return reward_of(evaluate(game, GameScore{}, state, player));
    } else {
      return reward_of(evaluate(game, evaluator, state, player));
    }
  }

  /// The index of the edge for a move, or `node.size`.
  [[nodiscard]] static std::size_t find(const Node& node, const MoveOf<G>& move,
                                        [[maybe_unused]] Player mover, std::size_t start = 0) {
    return find_from(start, node.size, [&](std::size_t index) {
      if constexpr (is_hidden) {
        return node.edges[index].label.is(move, mover);
      } else {
        return static_cast<bool>(node.edges[index].label == move);
      }
    });
  }

  /// The edge for a move, or null, as also if there is no node.
  [[nodiscard]] static const Edge* edge(const Node* node, const MoveOf<G>& move, Player mover) {
    if (node == nullptr) return nullptr;
    const std::size_t index = find(*node, move, mover);
    return index < node->size ? node->edges + index : nullptr;
  }
};

}  // namespace riposte::detail::mc
