#pragma once

#include <cmath>
#include <cstddef>

#include <string>

#include <riposte/core/detail/sampler.hpp>
#include <riposte/tools/detail/check/context.hpp>

// The promises about hidden information.
namespace riposte::detail::checking {

template <HiddenGame G>
[[nodiscard]] bool samples_agree(Context<G>& context, const ViewOf<G>& one,
                                 const ViewOf<G>& other) {
  Rng first(context.rng());
  Rng second = first;
  const StateOf<G> sample = context.game.sample(one, first);
  return context.difference(sample, context.snapshot(sample), context.game.sample(other, second))
      .empty();
}

template <HiddenGame G>
[[nodiscard]] bool same_view(Context<G>& context, const ViewOf<G>& one, const ViewOf<G>& other) {
  if constexpr (Comparable<ViewOf<G>>) {
    return riposte::equal(one, other);
  } else if constexpr (Keyable<ViewOf<G>>) {
    return riposte::key_of(one) == riposte::key_of(other);
  } else {
    return riposte::to_text(one) == riposte::to_text(other) && samples_agree(context, one, other);
  }
}

/// `sample` fits the view of `player`, and deals anew what the others know.
template <HiddenGame G>
void check_view_key(Context<G>& context, const StateOf<G>& state, const StateOf<G>& sample,
                    Player player) {
  const G& game = context.game;
  for (Player viewer = 0; viewer < player_count(game); ++viewer) {
    const ViewOf<G> one = game.view(state, viewer);
    const ViewOf<G> other = game.view(sample, viewer);
    context.calls += 4;
    const bool is_same = viewer == player || same_view(context, one, other);
    if (is_same == (game.view_key(one) == game.view_key(other))) continue;
    return context.report(
        "view_key", is_same ? "differs between equal views" : "is the same for views that differ",
        "for player " + to_text(viewer));
  }
}

template <HiddenGame G>
void check_samples(Context<G>& context, const StateOf<G>& state, const Snapshot<G>& seen) {
  const G& game = context.game;
  for (Player player = 0; player < player_count(game); ++player) {
    const ViewOf<G> view = game.view(state, player);
    const StateOf<G> sample = game.sample(view, context.rng);
    context.calls += 8;
    const auto report = [&](const char* member, const char* promise) {
      context.report(member, promise, "for player " + to_text(player));
    };
    if (!samples_agree(context, view, view)) {
      report("sample", "gives different states for one seed; draw only from its Rng");
    } else if (!same_view(context, view, game.view(sample, player))) {
      report("sample", "gives a state whose view differs from the view it came from");
    } else if (player == seen.mover && (game.is_over(sample) || game.to_move(sample) != player)) {
      report("sample", "gives a state in which the player to move no longer is");
    } else if constexpr (HasViewKey<G>) {
      check_view_key(context, state, sample, player);
    }
    if constexpr (HasSampleWeight<G>) {
      const auto weight = static_cast<double>(game.sample_weight(view, sample));
      if (weight < 0 || !std::isfinite(weight))
        report("sample_weight", "is negative or not finite");
    }
  }
}

template <HasObserved G>
void check_observed(Context<G>& context, const StateOf<G>& state, const Snapshot<G>& seen) {
  const auto moves = context.some_of(seen.moves, 8);
  for (std::size_t at = 0; at < moves.size(); ++at) {
    const auto sight = context.game.observed(state, moves[at], seen.mover);
    context.calls += at;
    for (std::size_t other = 0; other < at; ++other) {
      if (moves[at] == moves[other] ||
          sight != context.game.observed(state, moves[other], seen.mover))
        continue;
      return context.report("observed", "hides a player's move from that player",
                            context.name(moves[other], seen.moves) + " and " +
                                context.name(moves[at], seen.moves) + " look alike");
    }
  }
}

}  // namespace riposte::detail::checking
