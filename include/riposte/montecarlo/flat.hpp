#pragma once

#include <riposte/core/detail/hide_macros.inc>

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include <riposte/core/detail/sampler.hpp>
#include <riposte/core/detail/stack.hpp>
#include <riposte/core/detail/thread_pool.hpp>
#include <riposte/core/diagnostics.hpp>
#include <riposte/core/evaluator.hpp>
#include <riposte/core/result.hpp>
#include <riposte/montecarlo/detail/find_from.hpp>
#include <riposte/montecarlo/detail/playout.hpp>
#include <riposte/montecarlo/detail/reward.hpp>
#include <riposte/montecarlo/options.hpp>

namespace riposte {
namespace detail::mc {

/// Successive halving. The budget is cut into equal stages; in each, the moves still in the race
/// are played out on the same samples with the same random numbers, and the worse half drops out.
template <GameConcept G, class Source, Evaluator<G> E>
class FlatSearch {
 public:
  using State = StateOf<G>;
  using Move = MoveOf<G>;
  using Reward = RewardFor<ValueOf<G, E>>;

  FlatSearch(const G& game, const typename Source::Root& root, const MonteCarloOptions& options,
             const E& evaluator)
      : game_(game),
        options_(options),
        evaluator_(evaluator),
        iterations_(checked_iterations(options)),
        start_(options.clock()),
        rng_(options.seed),
        source_(game, root, options.seed),
        first_(source_.draw(rng_)),
        sides_(game, root_player(game, *first_, options.player), options.opponents) {}

  [[nodiscard]] Analysis<Move, double> run() {
    Analysis<Move, double> result;
    const Reward standing = reward(*first_, sides_.root());
    result.value = score_of(standing);
    result.proven = !Source::is_hidden && game_.is_over(*first_);
    if (game_.is_over(*first_)) return result;
    const Player mover = game_.to_move(*first_);
    if (mover != chance) {
      for (const Move& move : game_.moves(*first_)) moves_.push_back(move);
      if (moves_.empty()) fail_no_moves();
    }
    chooser_ = mover == chance ? sides_.root() : sides_.at_root(mover);
    const bool chooses = sides_.of(mover) != chance;
    race(chooses);

    RewardSum<Reward> all_moves;
    for (std::size_t index = 0; index < totals_.size(); ++index) {
      const RewardSum<Reward>& total = totals_[index].for_player;
      all_moves.add(total.mean_or(standing));
      if (mover == chance) break;
      result.root_moves.push_back(
          {moves_[index], score_of(total.mean_or(standing)), total.count()});
    }
    if (mover != chance) result.line.push_back(result.move.emplace(moves_[racing_.front()]));
    result.value =
        chooses ? result.root_moves[racing_.front()].value : score_of(all_moves.mean_or(0));
    result.stats = stats_;
    result.depth = 1;
    return result;
  }

 private:
  struct Total {
    RewardSum<Reward> for_chooser;
    RewardSum<Reward> for_player;
    /// A win on the spot goes before a playout that was as lucky.
    bool wins_at_once = false;
  };

  /// What one thread did in one stage.
  struct Part {
    std::vector<Total> totals;
    Stats stats;
  };

  [[nodiscard]] Reward reward(const State& state, Player player) const {
    return reward_of(evaluate(game_, evaluator_, state, player));
  }

  [[nodiscard]] Reward final_reward(const State& state, Player player) const {
    return repeats(game_, state) ? 0 : reward(state, player);
  }

  /// Leaves the winner at the front of `racing_`. A chance root races as a single entry.
  void race(bool halves) {
    totals_.resize(std::max<std::size_t>(moves_.size(), 1));
    for (std::size_t index = 0; index < totals_.size(); ++index) racing_.push_back(index);
    std::vector<std::size_t> precedence = racing_;
    if (options_.ties == Ties::random) riposte::shuffle(precedence, rng_);
    // The budget may end within the first round, and good moves are often listed together.
    Rng order(options_.seed, 1);
    riposte::shuffle(racing_, order);
    const auto is_ahead = [&](std::size_t one, std::size_t other) {
      const Reward lead = totals_[one].for_chooser.mean_or(std::numeric_limits<double>::lowest());
      const Reward rest = totals_[other].for_chooser.mean_or(std::numeric_limits<double>::lowest());
      if (lead != rest) return lead > rest;
      if (totals_[one].wins_at_once != totals_[other].wins_at_once)
        return totals_[one].wins_at_once;
      return precedence[one] < precedence[other];
    };
    const auto halvings = static_cast<int>(std::bit_width(racing_.size() - 1));
    for (int stages = halves ? std::max(halvings, 1) : 1; stages > 0; --stages) {
      run_stage(stages);
      std::sort(racing_.begin(), racing_.end(), is_ahead);
      racing_.resize((racing_.size() + 1) / 2);
    }
  }

  /// Spends one of `stages` equal parts of what is left, in whole rounds where it can.
  void run_stage(int stages) {
    const auto width = static_cast<std::int64_t>(racing_.size());
    const std::int64_t playouts =
        stages == 1 ? iterations_
                    : std::min(iterations_, std::max(iterations_ / stages / width * width, width));
    iterations_ -= playouts;
    const std::int64_t nodes = options_.nodes - static_cast<std::int64_t>(stats_.expanded);
    const Seconds time = options_.time - (options_.clock() - start_);
    const auto part_of_rest = [&](int parts) {
      return Budget(
          options_.nodes == unlimited ? unlimited : std::max<std::int64_t>(nodes, 0) / parts,
          std::max(time, Seconds{0}) / parts, options_.stop, options_.clock);
    };
    Budget rest = part_of_rest(1);
    Budget stage = part_of_rest(stages);

    const int threads = checked_threads(options_.threads);
    std::vector<Part> parts(static_cast<std::size_t>(threads));
    const Seed seed = rng_();
    run_on_threads(
        threads,
        [&](int thread) {
          const std::int64_t quota = thread_quota(playouts / width, thread, threads) * width +
                                     (thread == threads - 1 ? playouts % width : 0);
          const auto index = static_cast<std::size_t>(thread);
          parts[index] =
              with_stack_for<G>([&] { return play_rounds(quota, rest, stage, Rng(seed, index)); });
        },
        [&] { rest.cancel(); });
    for (const Part& part : parts) {
      stats_ += part.stats;
      for (const std::size_t index : racing_) {
        totals_[index].for_chooser += part.totals[index].for_chooser;
        totals_[index].for_player += part.totals[index].for_player;
        if (part.totals[index].wins_at_once) totals_[index].wins_at_once = true;
      }
    }
  }

  /// A stage ends between rounds, or moves would drop out untried. Only the search ends within one.
  [[nodiscard]] Part play_rounds(std::int64_t quota, Budget& rest, Budget& stage, Rng rng) const {
    Part part{std::vector<Total>(totals_.size()), {}};
    Budget::Meter meter(rest);
    Budget::Meter stage_meter(stage);
    Walker<G> walker(game_);
    Source source = source_;
    Boxed<State> played = first_;
    State& state = *played;
    std::vector<char> legal(totals_.size(), 1);
    std::uint64_t skipped = 0;
    while (quota > 0) {
      const State& sample = source.draw(rng);
      if constexpr (Source::is_hidden) mark_legal(sample, legal);
      const Seed luck = rng();
      for (const std::size_t index : racing_) {
        if (meter.spent(walker.expanded() + skipped)) quota = 0;
        if (quota-- <= 0) break;
        if (legal[index] == 0) {
          ++skipped;
          continue;
        }
        Rng dice(luck);
        state = sample;
        walker.advance(state, moves_.empty() ? random_outcome(game_, state, dice) : moves_[index]);
        if (has_won(game_, state, chooser_)) part.totals[index].wins_at_once = true;
        play_out(walker, state, sides_, options_.playout_moves, dice);
        const Reward earned = final_reward(state, chooser_);
        part.totals[index].for_chooser.add(earned);
        part.totals[index].for_player.add(
            chooser_ == sides_.root() ? earned : final_reward(state, sides_.root()));
      }
      if (stage_meter.spent(walker.expanded() + skipped)) break;
    }
    part.stats = walker.stats();
    return part;
  }

  /// `check_own_view` sees only a few samples, and a move must never be played where it is illegal.
  void mark_legal(const State& sample, std::vector<char>& legal) const {
    const bool is_alike = !game_.is_over(sample) && game_.to_move(sample) == game_.to_move(*first_);
    legal.assign(legal.size(), is_alike && moves_.empty() ? 1 : 0);
    if (!is_alike || moves_.empty()) return;
    std::size_t start = 0;
    for (const Move& move : game_.moves(sample)) {
      const std::size_t index =
          find_from(start, moves_.size(), [&](std::size_t at) { return moves_[at] == move; });
      if (index == moves_.size()) continue;
      legal[index] = 1;
      start = index + 1;
    }
  }

  const G& game_;
  const MonteCarloOptions& options_;
  const E& evaluator_;
  /// Those not yet given to a stage.
  std::int64_t iterations_;
  Seconds start_;
  Rng rng_;
  Source source_;
  Boxed<State> first_;
  Sides<G> sides_;
  Player chooser_ = 0;
  std::vector<Move> moves_;
  std::vector<Total> totals_;
  std::vector<std::size_t> racing_;
  Stats stats_;
};

template <class G>
concept ViewIsState = HasSample<G> && std::same_as<ViewOf<G>, StateOf<G>>;

}  // namespace detail::mc

/// Plays out each move many times, with no tree, and drops the worse half of them stage by stage.
template <CheckedGame G, Evaluator<G> E = GameScore>
  requires(!detail::mc::ViewIsState<G>)
[[nodiscard]] Analysis<MoveOf<G>, double> flat_monte_carlo(const G& game, const StateOf<G>& state,
                                                           const MonteCarloOptions& options = {},
                                                           const E& evaluator = {}) {
  return detail::with_stack_for<G>([&] {
    return detail::mc::FlatSearch<G, detail::KnownState<G>, E>(game, state, options, evaluator)
        .run();
  });
}

/// The same from a view: all the moves are tried on each sample.
template <HasSample G, Evaluator<G> E = GameScore>
  requires CheckedGame<G>
[[nodiscard]] Analysis<MoveOf<G>, double> flat_monte_carlo(const G& game, const ViewOf<G>& view,
                                                           const MonteCarloOptions& options = {},
                                                           const E& evaluator = {}) {
  return detail::with_stack_for<G>([&] {
    return detail::mc::FlatSearch<G, detail::Sampler<G>, E>(game, view, options, evaluator).run();
  });
}

}  // namespace riposte

#include <riposte/core/detail/restore_macros.inc>
