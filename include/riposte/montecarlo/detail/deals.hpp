#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include <riposte/montecarlo/detail/context.hpp>
#include <riposte/montecarlo/detail/path.hpp>
#include <riposte/montecarlo/detail/secret_choice.hpp>

namespace riposte::detail::mc {

/// Gives each iteration of one thread its first state and its luck.
template <class Plan>
class Deals {
  using G = typename Plan::Game;

 public:
  Deals(Context<Plan>& context, typename Plan::Source source)
      : context_(context), source_(std::move(source)), seed_(context.rng()) {}

  /// Once the root is open.
  void prepare() {
    const SharedSearch<Plan>& shared = context_.shared;
    if constexpr (shares_luck) visits_.resize(shared.root_moves);
    if constexpr (may_be_second) {
      if (shared.sides.players() == 2 && shared.mover != chance &&
          shared.options.opponents == Opponents::adversarial && !same_team(shared.game, 0, 1)) {
        rival_.find(shared.game, source_, shared.mover, context_.rng);
      }
    }
  }

  /// Sets the context's state. Where a player moves first, any sample will do to choose by.
  [[RIPOSTE_INLINE]] void start([[maybe_unused]] Path<Plan>& path) {
    if constexpr (may_be_second) {
      if (!rival_.empty()) {
        path.sample = rival_.choose(context_.shared.options.exploration, context_.rng);
        *context_.state = rival_.sample(path.sample);
        return;
      }
    }
    if (Plan::is_hidden && visits_.empty()) {
      *context_.state = source_.draw(context_.rng);
    } else {
      *context_.state = context_.shared.root_state;
    }
  }

  /// Sets the luck, and the sample, for the root's edge at `index`.
  [[RIPOSTE_INLINE]] void deal_for([[maybe_unused]] std::size_t index,
                                   [[maybe_unused]] const MoveOf<G>& move) {
    if constexpr (shares_luck) {
      if (index >= visits_.size()) return;
      context_.dice = Rng(seed_, visits_[index]++);
    }
    if constexpr (Plan::is_hidden) {
      if constexpr (may_be_second) {
        if (!rival_.empty()) return;
      }
      // The proposals of a Metropolis chain must not repeat.
      StateOf<G>& state = *context_.state =
          source_.draw(HasSampleWeight<G> ? context_.rng : context_.dice);
      const G& game = context_.game();
      if (game.is_over(state) || game.to_move(state) != context_.shared.mover ||
          !is_legal(game, state, move)) {
        state = context_.shared.root_state;
      }
    }
  }

  /// For a move that the tree chose. A playout would have drawn a number for it, and the luck of
  /// both is to stay in step.
  void skip_draw() {
    if constexpr (shares_luck) context_.dice();
  }

  void finish([[maybe_unused]] const Path<Plan>& path) {
    if constexpr (may_be_second) {
      if (rival_.empty()) return;
      const Player rival = 1 - context_.shared.mover;
      rival_.reward(path.sample,
                    context_.range(rival).share(context_.rewards[static_cast<std::size_t>(rival)]));
    }
  }

 private:
  /// Common random numbers: the n-th visit to each root move gets the same sample and the same
  /// dice, so that luck cancels between the moves. About +10 Elo in Whist, Crazy Eights and Ludo.
  static constexpr bool shares_luck = Plan::is_hidden || ChanceGame<G>;
  /// A game that weighs its samples has said what the rival has done.
  static constexpr bool may_be_second = Plan::is_secret && !HasSampleWeight<G>;

  Context<Plan>& context_;
  typename Plan::Source source_;
  Seed seed_;
  /// This thread's, to each edge of the root.
  std::vector<std::uint64_t> visits_;
  std::conditional_t<may_be_second, SecretChoice<G>, Nothing> rival_;
};

}  // namespace riposte::detail::mc
