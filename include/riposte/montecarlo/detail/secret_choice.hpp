#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <riposte/core/detail/sampler.hpp>
#include <riposte/core/key.hpp>
#include <riposte/montecarlo/detail/find_from.hpp>
#include <riposte/montecarlo/detail/information_sets.hpp>
#include <riposte/montecarlo/detail/likeness.hpp>
#include <riposte/montecarlo/detail/selection.hpp>

namespace riposte::detail::mc {

/// The first half of a simultaneous move, where the root is the second. The game's `sample` has to
/// make that move up, and the best answer to a made-up move is easily exploited. So the rival
/// chooses among the samples, as it would have among its moves.
template <GameConcept G>
class SecretChoice {
  using State = StateOf<G>;
  using Move = MoveOf<G>;

 public:
  /// It stays empty unless the samples are few, and what tells them apart is a simultaneous move.
  [[RIPOSTE_COLD]] void find(const G& game, Sampler<G>& sampler, Player mover, Rng& rng) {
    for (std::size_t repeats = 0; repeats < 8 * (samples_.size() + 2); ++repeats) {
      const Boxed<State> sample(sampler.draw(rng));
      const auto is_same = [&](std::size_t at) { return are_alike(game, *samples_[at], *sample); };
      if (find_from(0, samples_.size(), is_same) < samples_.size()) continue;
      if (samples_.size() == most_samples || game.is_over(*sample) ||
          game.to_move(*sample) != mover)
        return samples_.clear();
      samples_.push_back(sample);
      repeats = 0;
    }
    if (samples_.size() < 2 || !is_second_seat(game, mover)) samples_.clear();
    arms_.resize(samples_.size());
  }

  [[nodiscard]] bool empty() const { return samples_.empty(); }
  [[nodiscard]] const State& sample(std::size_t index) const { return *samples_[index]; }

  [[nodiscard]] std::size_t choose(double exploration, Rng& rng) {
    const double weight = exploration * sqrt_log(++visits_);
    Highest highest(0);
    for (std::size_t index = 0; index < arms_.size(); ++index) {
      const InformationSets::Arm& arm = arms_[index];
      highest.consider(index, arm.visits == 0 ? starved_bound(0, rng)
                                              : arm.sum / arm.visits +
                                                    weight * jitter(rng) / std::sqrt(arm.visits));
    }
    return highest.index();
  }

  /// `share` is the rival's reward, from 0 to 1.
  void reward(std::size_t index, double share) { arms_[index].add(share); }

 private:
  static constexpr std::size_t most_samples = 32;

  /// Whether the rival knows which sample is true, and the mover's move completes a round: either
  /// every move shows the mover which it was, or the move is secret too and the secret ends with
  /// it.
  [[nodiscard]] bool is_second_seat(const G& game, Player mover) const {
    const Player rival = 1 - mover;
    if constexpr (KeyedViews<G>) {
      if (!all_differ([&](const State& state) { return view_key(game, game.view(state, rival)); }))
        return false;
    }
    std::vector<Move> moves;
    for (const Move& move : game.moves(sample(0))) moves.push_back(move);
    bool is_shown = true;
    bool is_resolved = true;
    for (const Move& move : moves) {
      bool is_over = true;
      for (const Boxed<State>& sample : samples_) {
        if (!is_legal(game, *sample, move)) return false;
        is_over = is_over && game.is_over(*after(game, *sample, move));
      }
      is_shown = is_shown &&
                 all_differ([&](const State& state) { return game.observed(state, move, mover); });
      if constexpr (KeyedViews<G>) {
        is_over = is_over || all_differ([&](const State& state) {
                    return view_key(game, game.view(*after(game, state, move), mover));
                  });
      }
      is_resolved = is_resolved && is_over;
    }
    const bool is_secret = moves.size() > 1 && game.observed(sample(0), moves[0], rival) ==
                                                   game.observed(sample(0), moves[1], rival);
    return is_shown || (is_secret && is_resolved);
  }

  [[nodiscard]] static Boxed<State> after(const G& game, const State& state, const Move& move) {
    Boxed<State> next(state);
    riposte::play(game, *next, move);
    return next;
  }

  [[nodiscard]] bool all_differ(const auto& sign_of) const {
    for (std::size_t one = 1; one < samples_.size(); ++one) {
      const auto sign = sign_of(sample(one));
      for (std::size_t other = 0; other < one; ++other) {
        if (sign == sign_of(sample(other))) return false;
      }
    }
    return true;
  }

  std::vector<Boxed<State>> samples_;
  std::vector<InformationSets::Arm> arms_;
  std::uint32_t visits_ = 0;
};

}  // namespace riposte::detail::mc
