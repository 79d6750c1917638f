#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

#include <riposte/montecarlo/detail/context.hpp>

namespace riposte::detail::mc {

/// One thread's playouts from the leaves of a tree, and what it learns from them.
template <class Plan>
class Rollout {
  using G = typename Plan::Game;
  using State = StateOf<G>;
  using Move = MoveOf<G>;

 public:
  explicit Rollout(Context<Plan>& context) : context_(context) {}

  /// Plays out the context's state and sets its rewards. Returns the successors generated.
  [[nodiscard]] std::int64_t run() {
    const std::uint64_t start = context_.walker.expanded();
    const auto played = [&] {
      return static_cast<std::int64_t>(context_.walker.expanded() - start);
    };
    const std::int64_t most = context_.shared.options.playout_moves;
    const Player player = context_.sides.root();
    std::optional<double> change;
    if (Plan::has_estimates && context_.gauge.wants_sample()) {
      play(std::min(most,
                    context_.rng.below(static_cast<std::int64_t>(context_.playout_length) + 1)));
      if (!context_.has_ended(1)) {
        change =
            static_cast<double>(estimate_of(context_.reward(*context_.state, player))) -
            static_cast<double>(estimate_of(context_.reward(context_.shared.root_state, player)));
      }
    }
    play(most - played());
    if constexpr (takes_back) {
      if (take_back()) play(most - played());
    }
    context_.score_state();
    if (change) {
      const auto reward = context_.rewards[static_cast<std::size_t>(player)];
      context_.gauge.add_sample(*change, context_.range(player).share(reward));
    }
    context_.playout_length += (static_cast<double>(played()) - context_.playout_length) / 8;
    return played();
  }

 private:
  /// Only where the copies cost little, the game has no policy of its own, and `winner` tells who
  /// is pleased.
  static constexpr bool takes_back = Plan::has_playout_hints && is_small<State> && is_small<Move> &&
                                     !HasPlayoutMove<G> && !ChanceGame<G> &&
                                     std::same_as<typename Plan::Scorer, GameScore>;

  /// The last two states of a playout at which somebody moved, and the last move.
  struct Trail {
    explicit Trail(const State& any) : states{any, any} {}

    std::array<State, 2> states;
    std::optional<Move> move;
    std::size_t count = 0;
  };
  struct NoTrail {
    explicit NoTrail(const State& /*any*/) {}
  };

  void play(std::int64_t most_moves) {
    if constexpr (takes_back) trail_.count = 0;
    if constexpr (Plan::has_playout_hints) {
      const Amaf::Marker marker = context_.amaf.marker();
      [[maybe_unused]] const bool is_sharp = context_.is_sharp();
      const auto record = [=, this]([[maybe_unused]] const State& state, const Move& move,
                                    Player side) {
        marker.mark(move_code(context_.shared.tree.numbers.of(move), side));
        if constexpr (takes_back) {
          if (!is_sharp) return;
          trail_.states[trail_.count++ % 2] = state;
          trail_.move = move;
        }
      };
      play_out(context_.walker, *context_.state, context_.sides, most_moves, context_.dice, record);
    } else {
      play_out(context_.walker, *context_.state, context_.sides, most_moves, context_.dice);
    }
  }

  /// Random players ignore threats, so a cheap one looks like a win. The loser of a playout
  /// therefore takes its last move back, once, and makes the winning move itself if it can. The
  /// winner then takes any other win in one. Returns whether the playout has changed.
  /// About +90 Elo in Connect Four. It would cost about 50 in Hex, so only sharp games have a
  /// trail.
  [[nodiscard]] bool take_back() {
    const G& game = context_.game();
    State& state = *context_.state;
    if (trail_.count < 2) return false;
    const State& before = trail_.states[trail_.count % 2];
    const Player loser = context_.sides.of(game.to_move(before));
    const Player winner = context_.sides.of(game.to_move(trail_.states[(trail_.count + 1) % 2]));
    if (loser == chance || winner == chance || same_team(game, loser, winner) ||
        !has_won(game, state, winner)) {
      return false;
    }
    state = before;
    make(is_legal(game, state, *trail_.move) ? *trail_.move
                                             : random_move(game, state, context_.dice),
         loser);
    if (context_.has_ended(1) || context_.sides.of(game.to_move(state)) != winner) return true;
    for (const Move move : context_.walker.moves(state)) {
      const auto wins = [&](const State& after) { return has_won(game, after, winner); };
      if (!context_.walker.visit(state, move, wins)) continue;
      make(move, winner);
      break;
    }
    return true;
  }

  void make(const Move& move, Player side) {
    context_.amaf.marker().mark(move_code(context_.shared.tree.numbers.of(move), side));
    context_.walker.advance(*context_.state, move);
  }

  Context<Plan>& context_;
  std::conditional_t<takes_back, Trail, NoTrail> trail_{context_.shared.root_state};
};

}  // namespace riposte::detail::mc
