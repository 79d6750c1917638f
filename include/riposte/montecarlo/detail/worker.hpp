#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>

#include <riposte/core/detail/config.hpp>
#include <riposte/montecarlo/detail/backup.hpp>
#include <riposte/montecarlo/detail/descent.hpp>
#include <riposte/montecarlo/detail/priors.hpp>
#include <riposte/montecarlo/detail/rollout.hpp>

namespace riposte::detail::mc {

/// One thread's iterations: down the tree, a playout or a prediction, and the rewards back up.
template <class Plan>
class Worker {
  using G = typename Plan::Game;
  using State = StateOf<G>;
  using Node = typename Plan::Node;
  using Reward = typename Plan::Reward;

 public:
  [[RIPOSTE_COLD, RIPOSTE_NOINLINE]] Worker(const SharedSearch<Plan>& shared, std::size_t thread,
                                            typename Plan::Source source, Seed seed)
      : context_(shared, thread, seed), deals_(context_, std::move(source)) {}

  // Out of line, as the constructor is, so that it is compiled once.
  [[RIPOSTE_NOINLINE]] ~Worker() = default;

  /// Lists the root's moves, before any thread runs.
  [[RIPOSTE_COLD]] void open_root() {
    Node& root = shared().root();
    if (shared().chooser == chance || Plan::is_hidden) {
      for (std::size_t index = 0; index < (Plan::is_secret ? context_.sides.players() : 1); ++index)
        make_incremental(shared().tree.root(index));
    }
    if (shared().chooser == chance || (root.size > 0 && !Plan::is_hidden)) return;
    if constexpr (Plan::is_guided) {
      if (root.size == 0) {
        predict({&*context_.state, 1}, [&](std::size_t, auto&& prediction) {
          take_values(context_, prediction.values);
          static_cast<void>(
              take_priors(context_, root, *context_.state, prediction.priors, shared().chooser));
        });
        shared().tree.ranges = context_.ranges;
      }
    }
    if (!descent_.add_moves(root, shared().chooser)) {
      if (root.size == Node::most_edges) fail_on_width();
      fail("there is no memory for the search's tree");
    }
  }

  [[nodiscard]] WorkerTotals<Reward> run(std::int64_t quota, Budget& budget) {
    totals_.branches.resize(shared().root_moves);
    deals_.prepare();
    Budget::Meter meter(budget);
    const auto may_start = [&](std::size_t waiting) {
      // An iteration costs at least one node, or samples that are all over would never stop.
      const std::uint64_t started = totals_.overall.count() + waiting;
      return !is_proven_ && started < static_cast<std::uint64_t>(quota) &&
             !meter.spent(std::max(context_.walker.expanded(), started));
    };
    if constexpr (Plan::is_guided) {
      run_predictions(may_start);
    } else {
      Path<Plan> path;
      Rollout<Plan> rollout(context_);
      while (may_start(0)) {
        if (descend(path) == Leaf::open) back_up_open(path, path.depth + rollout.run());
      }
      Backup<Plan>(context_, path, nullptr).release();
    }
    if (is_proven_) budget.cancel();
    totals_.stats = context_.walker.stats();
    if constexpr (Plan::has_playout_hints) {
      const auto guard = context_.lock(shared().root());
      totals_.blend = context_.blend(shared().root(), 0);
    }
    totals_.ranges = context_.ranges;
    return std::move(totals_);
  }

 private:
  [[nodiscard]] const SharedSearch<Plan>& shared() const { return context_.shared; }
  [[nodiscard]] const G& game() const { return context_.game(); }

  /// Also backs up a descent that needs neither a playout nor a prediction.
  [[nodiscard, RIPOSTE_INLINE]] Leaf descend(Path<Plan>& path) {
    if constexpr (Plan::has_playout_hints) context_.amaf.start_iteration(context_.is_sharp());
    const Leaf leaf = descent_.run(path);
    totals_.depth = std::max(totals_.depth, path.depth);
    if (leaf == Leaf::ended) finish_in_tree(path);
    if (leaf == Leaf::solved) {
      is_proven_ = path.depth == 0;
      if (!is_proven_) back_up(path, &descent_.verdict(), path.depth);
    }
    return leaf;
  }

  [[RIPOSTE_NOINLINE]] void finish_in_tree(Path<Plan>& path) {
    context_.score_state();
    Verdict<Reward> verdict;
    if constexpr (!Plan::is_hidden) {
      // Only a chosen edge's proof is ever read.
      if (path.leaf.side != chance) {
        const State& state = *context_.state;
        verdict.terminal = context_.store.terminal(
            context_.rewards.data(), context_.rewards.size(),
            game().is_over(state) ? riposte::winner(game(), state) : std::nullopt, path.depth);
      }
      if (verdict.terminal != nullptr) verdict.proof = Proof::exact;
    }
    back_up(path, verdict.is_solved() ? &verdict : nullptr, path.depth);
  }

  /// For a leaf at which the game goes on, and did so for `moves` moves from the root.
  void back_up_open(Path<Plan>& path, std::int64_t moves) {
    // Any win is at least a move away.
    const Verdict<Reward> unfinished{.win_bounds = {1, 1}};
    back_up(path, path.seeks_distance && path.leaf.parent != nullptr ? &unfinished : nullptr,
            moves);
  }

  [[RIPOSTE_NOINLINE]] void back_up(Path<Plan>& path, const Verdict<Reward>* verdict,
                                    std::int64_t moves) {
    const bool is_chosen = !path.steps.empty() && path.steps[0].side != chance;
    const std::size_t first = is_chosen ? path.steps[0].index : totals_.branches.size();
    const Reward reward = Backup<Plan>(context_, path, verdict).run()[context_.sides.root()];
    deals_.finish(path);
    totals_.overall.add(reward);
    if (first >= totals_.branches.size()) return;
    auto& branch = totals_.branches[first];
    if (shared().chooser != context_.sides.root()) branch.rewards.add(reward);
    ++branch.iterations;
    branch.moves += static_cast<double>(moves);
  }

  static constexpr bool takes_batches = BatchPredictor<typename Plan::Evaluator, G>;

  /// Calls `use(index, prediction)` for each of `states`.
  template <class Use>
  void predict(std::span<const State> states, const Use& use) const {
    if constexpr (takes_batches) {
      std::size_t count = 0;
      for (auto&& prediction : shared().evaluator(states)) {
        if (count < states.size()) use(count, prediction);
        ++count;
      }
      if (count != states.size()) fail("the evaluator must give one prediction for each state");
    } else {
      use(0, shared().evaluator(states[0]));
    }
  }

  /// The descents that wait for one call of the predictor.
  struct Batch {
    std::vector<Path<Plan>> waiting;
    /// Those that met one of them. They keep their virtual losses, so that the next ones do not.
    std::vector<Path<Plan>> collided;
    std::size_t size = 0;
    std::size_t collisions = 0;
    /// A batch of one leaves its state in the context.
    std::conditional_t<takes_batches, std::vector<State>, Nothing> states{};
  };

  template <class MayStart>
  void run_predictions(const MayStart& may_start) {
    const auto most =
        static_cast<std::size_t>(takes_batches ? std::int64_t{shared().options.batch} : 1);
    Batch batch{std::vector<Path<Plan>>(most), std::vector<Path<Plan>>(2 * most - 1)};
    while (may_start(0)) {
      // Descents that need no prediction are limited too, or those that wait might never go on.
      for (std::size_t tries = 0; batch.size < most && batch.collisions < batch.collided.size() &&
                                  tries < 8 * most && may_start(batch.size);
           ++tries) {
        add_descent(batch);
      }
      finish(batch);
    }
  }

  /// Virtual losses steer it away from the descents that wait.
  void add_descent(Batch& batch) {
    Path<Plan>& path = batch.waiting[batch.size];
    const Leaf leaf = descend(path);
    if (leaf == Leaf::taken) std::swap(path, batch.collided[batch.collisions++]);
    if (leaf != Leaf::open) return;
    if (context_.sides.of(game().to_move(*context_.state)) == chance) {
      context_.score_state();
      return back_up_open(path, path.depth);
    }
    if constexpr (takes_batches) batch.states.push_back(std::move(*context_.state));
    ++batch.size;
  }

  void finish(Batch& batch) {
    if (batch.size > 0) {
      std::span<const State> states{&*context_.state, 1};
      if constexpr (takes_batches) states = batch.states;
      predict(states, [&](std::size_t index, auto&& prediction) {
        take_prediction(batch.waiting[index], states[index], prediction);
      });
      if constexpr (takes_batches) batch.states.clear();
    }
    for (std::size_t at = 0; at < batch.collisions; ++at)
      Backup<Plan>(context_, batch.collided[at], nullptr).release();
    // Only another thread's prediction can open the way.
    if (batch.size == 0 && batch.collisions > 0)
      std::this_thread::sleep_for(std::chrono::microseconds{1});
    batch.size = batch.collisions = 0;
  }

  void take_prediction(Path<Plan>& path, const State& state, auto&& prediction) {
    take_values(context_, prediction.values);
    if (Cursor<Plan>& leaf = path.leaf; leaf.parent != nullptr) {
      const Player side = context_.sides.of(game().to_move(state));
      leaf.visits += 1;
      if (leaf.side != chance) leaf.mean = context_.rewards[static_cast<std::size_t>(leaf.side)];
      add_node(context_, leaf, node_key(context_, state, path.depth, leaf.side), [&](Node& node) {
        return take_priors(context_, node, state, prediction.priors, side);
      });
    }
    back_up_open(path, path.depth);
  }

  Context<Plan> context_;
  Deals<Plan> deals_;
  Descent<Plan> descent_{context_, deals_};
  WorkerTotals<Reward> totals_;
  bool is_proven_ = false;
};

}  // namespace riposte::detail::mc
