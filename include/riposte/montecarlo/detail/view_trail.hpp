#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <riposte/core/detail/sampler.hpp>
#include <riposte/core/random_play.hpp>
#include <riposte/core/reflection.hpp>
#include <riposte/core/rules.hpp>
#include <riposte/montecarlo/detail/likeness.hpp>

namespace riposte::detail::mc {

/// The view that a tree was last searched from, and the moves made since. It tells whether the
/// tree belongs to a new view. Where it cannot tell it says no, which costs only the kept visits.
template <GameConcept G>
class ViewTrail {
  using State = StateOf<G>;
  using Move = MoveOf<G>;
  using View = ViewOf<G>;

 public:
  void start(const View& view) {
    steps_.clear();
    if constexpr (std::copy_constructible<View>) view_.emplace(view);
  }

  void add(Player mover, const Move& move) { steps_.push_back({mover, move}); }

  /// Whether some sample of the old view allows the moves and then looks like `view`. A tree with
  /// few `visits` is worth few samples.
  [[nodiscard]] bool leads_to(const G& game, const View& view, std::uint64_t visits) const {
    if (!view_) return false;
    if (steps_.empty()) return is_same(game, **view_, view);
    Rng rng;
    for (auto tries = std::clamp<std::uint64_t>(visits, 64, 1024); tries > 0; --tries) {
      auto state = boxed_sample(game, **view_, rng);
      if (replay(game, *state, rng) && has_view(game, *state, view, rng)) return true;
    }
    return false;
  }

 private:
  struct Step {
    Player mover;
    Move move;
  };

  /// False if `state` does not allow the moves.
  [[nodiscard]] bool replay(const G& game, State& state, Rng& rng) const {
    for (const Step& step : steps_) {
      if (game.is_over(state) || game.to_move(state) != step.mover) return false;
      if (!(step.mover == chance ? can_happen(game, state, step.move, rng)
                                 : is_legal(game, state, step.move))) {
        return false;
      }
      riposte::play(game, state, step.move);
    }
    return true;
  }

  [[nodiscard]] static bool can_happen(const G& game, const State& state, const Move& move,
                                       [[maybe_unused]] Rng& rng) {
    if constexpr (HasOutcomes<G>) {
      for (const Outcome<Move>& outcome : game.outcomes(state)) {
        if (outcome.move == move && outcome.probability > 0) return true;
      }
    } else {
      for (int draws = 0; draws < 64; ++draws) {
        if (riposte::random_outcome(game, state, rng) == move) return true;
      }
    }
    return false;
  }

  [[nodiscard]] static bool has_view(const G& game, State& state, const View& view,
                                     [[maybe_unused]] Rng& rng) {
    if constexpr (HasView<G>) {
      // Where chance is to move, the view may be anybody's.
      const Player mover = game.is_over(state) ? chance : game.to_move(state);
      for (Player player = 0; player < player_count(game); ++player) {
        if (mover != chance && mover != player) continue;
        const Boxed<View> seen(std::in_place, [&]() -> View { return game.view(state, player); });
        if (is_same(game, *seen, view)) return true;
      }
      return false;
    } else {
      return play_alike(game, state, *boxed_sample(game, view, rng), rng);
    }
  }

  /// Views that cannot be compared are the same if the same random numbers give the same games.
  [[nodiscard]] static bool is_same(const G& game, const View& one, const View& other) {
    if constexpr (Comparable<View>) {
      return riposte::equal(one, other);
    } else {
      for (int seed = 0; seed < 16; ++seed) {
        Rng rng(seed);
        Rng twin(seed);
        auto first = boxed_sample(game, one, rng);
        auto second = boxed_sample(game, other, twin);
        if constexpr (HasSampleWeight<G>) {
          if (game.sample_weight(one, *first) != game.sample_weight(other, *second)) return false;
        }
        if (!play_alike(game, *first, *second, rng)) return false;
      }
      return true;
    }
  }

  std::optional<Boxed<View>> view_;
  std::vector<Step> steps_;
};

}  // namespace riposte::detail::mc
