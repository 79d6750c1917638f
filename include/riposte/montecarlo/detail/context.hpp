#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include <riposte/core/detail/boxed.hpp>
#include <riposte/core/detail/walker.hpp>
#include <riposte/montecarlo/detail/amaf.hpp>
#include <riposte/montecarlo/detail/estimates.hpp>
#include <riposte/montecarlo/detail/information_sets.hpp>
#include <riposte/montecarlo/detail/playout.hpp>
#include <riposte/montecarlo/detail/solver.hpp>

namespace riposte::detail::mc {

struct NoAmaf {
  explicit NoAmaf(std::size_t /*players*/) {}
};

/// What one thread of a tree search owns. Each phase of an iteration works on it.
template <class Plan>
struct Context {
  using G = typename Plan::Game;
  using Reward = typename Plan::Reward;

  /// The part of the option `.exploration` that applies is the first over the second plus the
  /// weight of the AMAF means.
  static constexpr double exploring_visits = 40;
  static constexpr double halving_weight = 60;

  static constexpr double most_sharp_moves = 200;

  Context(const SharedSearch<Plan>& search, std::size_t thread, Seed seed)
      : shared(search), store(search.tree.store(thread)), rng(seed, thread) {}

  const SharedSearch<Plan>& shared;
  typename Plan::Store& store;
  /// For the search's own choices.
  Rng rng;
  /// For the luck of the game: samples, outcomes and playouts.
  Rng dice{rng()};
  Sides<G> sides = shared.sides;
  Solver<Plan> solver{shared};
  Walker<G> walker{shared.game};
  /// Where the iteration has got to.
  Boxed<StateOf<G>> state{shared.root_state};
  /// What the iteration gave each player.
  std::vector<Reward> rewards = std::vector<Reward>(sides.players());
  std::vector<RewardRange<Reward>> ranges = shared.tree.ranges;
  std::conditional_t<Plan::has_playout_hints, Amaf, NoAmaf> amaf{sides.players()};
  /// Minimax does not fit random opponents, and without playouts the rewards are estimates already.
  EstimateGauge gauge{shared.options.opponents == Opponents::adversarial &&
                      shared.options.playout_moves > 0};
  InformationSets sets;
  /// A moving average of the playouts' moves.
  double playout_length = 0;

  [[nodiscard]] const G& game() const { return walker.game(); }

  [[nodiscard, RIPOSTE_INLINE]] SpinLock::Guard lock(typename Plan::Node& node) const {
    return {node.lock, shared.is_shared};
  }

  [[nodiscard]] const RewardRange<Reward>& range(Player side) const {
    return ranges[static_cast<std::size_t>(side)];
  }

  [[nodiscard]] double exploration(int depth) const {
    return depth == 0 && shared.averages_root ? most_exploration : shared.options.exploration;
  }

  [[nodiscard]] std::uint64_t view_key(Player player) const
    requires KeyedViews<G>
  {
    const Boxed<ViewOf<G>> view(std::in_place,
                                [&]() -> ViewOf<G> { return game().view(*state, player); });
    return riposte::view_key(game(), *view);
  }

  /// The bound by which to choose at `node`. `exploration` includes the `parent_factor`.
  [[nodiscard, RIPOSTE_INLINE]] BlendedBound blend(const typename Plan::Node& node,
                                                   double exploration) const {
    const double moves = node.size;
    const double amaf_weight = amaf.weight(moves);
    const double estimate_weight = node.is_inspected ? gauge.weight(moves, node.visits) : 0;
    // Where AMAF means count for much, they do the exploring.
    const double rest = exploring_visits / (halving_weight + amaf_weight);
    return {rounded(static_cast<float>(exploration * rest)),
            rounded(static_cast<float>(1 / amaf_weight)),
            rounded(static_cast<float>(estimate_weight)), gauge.spread(), node.hints.best_estimate};
  }

  /// Whether the game is short and narrow from here, so that single moves decide it.
  [[nodiscard]] bool is_sharp() const {
    return playout_length * static_cast<double>(shared.root_moves) < most_sharp_moves;
  }

  /// Whether a line that is `depth` moves long ends in `state`.
  [[nodiscard]] bool has_ended(int depth) const {
    return game().is_over(*state) || (depth > 0 && repeats(game(), *state));
  }

  [[nodiscard]] Reward reward(const StateOf<G>& reached, Player player) const {
    return Plan::reward(game(), shared.evaluator, reached, player);
  }

  void set_reward(std::size_t player, Reward reward) {
    rewards[player] = reward;
    ranges[player].include(reward);
  }

  /// Sets `rewards` from `state`, for those whose score anybody plays for.
  void score_state() {
    const bool is_drawn = repeats(game(), *state);
    for (std::size_t index = 0; index < rewards.size(); ++index) {
      const auto player = static_cast<Player>(index);
      if (sides.of(player) != player && player != shared.chooser) continue;
      set_reward(index, is_drawn ? 0 : reward(*state, player));
    }
  }
};

}  // namespace riposte::detail::mc
