#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <ranges>
#include <utility>
#include <vector>

#include <riposte/core/detail/stack.hpp>
#include <riposte/core/detail/thread_pool.hpp>
#include <riposte/montecarlo/detail/tree_report.hpp>
#include <riposte/montecarlo/detail/worker.hpp>

namespace riposte::detail::mc {

/// Runs searches, and holds their tree from one to the next.
template <class Plan>
class TreeSearch {
  using G = typename Plan::Game;
  using Node = typename Plan::Node;
  using Edge = typename Plan::Edge;
  using Totals = WorkerTotals<typename Plan::Reward>;

 public:
  using Result = Analysis<MoveOf<G>, double>;

  /// `memory_share` is the part of the option `.memory_mb` that the tree may grow into.
  explicit TreeSearch(double memory_share = 1) : memory_share_(memory_share) {}

  /// Null if nothing is known of the root, or it is not expanded.
  [[nodiscard]] const Node* root() const {
    if (tree_ == nullptr) return nullptr;
    if (plies_ == 0) return &tree_->root();
    return top_ == nullptr ? nullptr : top_->node;
  }

  [[nodiscard]] std::uint64_t visits() const {
    if (tree_ == nullptr) return 0;
    if (plies_ == 0) return tree_->visits;
    return top_ == nullptr ? 0 : Tree<Plan>::visits_under(*top_);
  }

  [[nodiscard]] std::size_t bytes() const { return tree_ == nullptr ? 0 : tree_->bytes(); }

  void clear() {
    tree_.reset();
    top_ = nullptr;
    plies_ = 0;
  }

  /// Moves the root to the end of `top`, which is `plies` moves on, or out of the tree if that is
  /// null. It takes no time, because the next search copies what stays and frees the rest.
  void advance(const Edge* top, int plies) noexcept {
    top_ = top;
    plies_ = top == nullptr ? 1 : plies_ + plies;
  }

  [[nodiscard]] Result search(const G& game, const typename Plan::Evaluator& evaluator,
                              const typename Plan::Source::Root& root,
                              const MonteCarloOptions& options) {
    return with_stack_for<G>([&] { return search_here(game, evaluator, root, options); });
  }

 private:
  static constexpr std::uint64_t most_visits = 4'000'000'000;

  [[nodiscard]] Result search_here(const G& game, const typename Plan::Evaluator& evaluator,
                                   const typename Plan::Source::Root& root,
                                   const MonteCarloOptions& options) {
    const std::int64_t iterations =
        std::min(checked_iterations(options), static_cast<std::int64_t>(most_visits - visits()));
    Budget budget(options.nodes, options.time, options.stop, options.clock);
    // A search that goes on with the same seed must not repeat its playouts.
    Rng rng(options.seed, visits());
    typename Plan::Source source(game, root, options.seed);
    const StateOf<G>& first = source.draw(rng);
    const Sides<G> sides(game, root_player(game, first, options.player), options.opponents);
    if (game.is_over(first)) {
      Result result;
      result.value = score_of(Plan::reward(game, evaluator, first, sides.root()));
      result.proven = !Plan::is_hidden;
      return result;
    }
    const Player mover = game.to_move(first);
    // The statistics hold only while each player plays for the same score. A uniform opponent's
    // turn was grown as a chance node, but at the root it needs a value for each move.
    const bool averages_root = sides.at_root(mover) != sides.of(mover);
    if (!sides.plays_like({game, player_, opponents_}) || averages_root) clear();
    player_ = sides.root();
    opponents_ = options.opponents;
    // An error leaves an iteration half done, so the tree comes back only after a whole search.
    std::unique_ptr<Tree<Plan>> tree = take_tree(sides.players());
    SharedSearch<Plan> shared{game, evaluator, options, first, *tree, sides, mover};
    const Totals totals = run_workers(shared, source, iterations, budget, rng());
    Result result = TreeReport<Plan>(shared, totals).analysis();
    tree_ = std::move(tree);
    return result;
  }

  [[nodiscard, RIPOSTE_COLD]] std::unique_ptr<Tree<Plan>> take_tree(std::size_t players) {
    std::unique_ptr<Tree<Plan>> tree = std::move(tree_);
    const Edge* const top = std::exchange(top_, nullptr);
    if (const int plies = std::exchange(plies_, 0); plies > 0)
      tree = tree == nullptr || top == nullptr ? nullptr : tree->subtree(*top, plies);
    return tree != nullptr ? std::move(tree) : std::make_unique<Tree<Plan>>(players);
  }

  /// A player on the clock has no use for the value of its only move.
  [[nodiscard]] static bool is_forced_play(const SharedSearch<Plan>& shared) {
    if (shared.options.time == no_time_limit || shared.chooser != shared.sides.root()) return false;
    auto&& moves = shared.game.moves(shared.root_state);
    return std::ranges::distance(moves) == 1;
  }

  [[nodiscard]] Totals run_workers(SharedSearch<Plan>& shared, const typename Plan::Source& source,
                                   std::int64_t iterations, Budget& budget, Seed seed) const {
    const int threads = checked_threads(shared.options.threads);
    const auto count = static_cast<std::size_t>(threads);
    Tree<Plan>& tree = shared.tree;
    // The root's moves always fit.
    tree.prepare(1, Arena::no_limit);
    Worker<Plan>(shared, 0, source, ~seed).open_root();
    tree.prepare(count, bytes_in(shared.options.memory_mb * memory_share_));
    shared.root_moves = shared.root().size;
    const RootNoise<Plan> noise(shared, Rng(seed, count));
    if (is_forced_play(shared)) iterations = std::min<std::int64_t>(iterations, 1);
    std::vector<Totals> totals(count);
    run_on_threads(
        threads,
        [&](int thread) {
          const auto index = static_cast<std::size_t>(thread);
          totals[index] = with_stack_for<G>([&] {
            return Worker<Plan>(shared, index, source, seed)
                .run(thread_quota(iterations, thread, threads), budget);
          });
        },
        [&] { budget.cancel(); });
    for (std::size_t index = 1; index < count; ++index) totals[0] += totals[index];
    tree.ranges = totals[0].ranges;
    tree.visits += totals[0].overall.count();
    return std::move(totals[0]);
  }

  double memory_share_;
  std::unique_ptr<Tree<Plan>> tree_;
  /// If the root has moved `plies_` moves since the last search: the edge that leads to it.
  const Edge* top_ = nullptr;
  int plies_ = 0;
  /// Those of the last search.
  Player player_ = 0;
  Opponents opponents_ = Opponents::adversarial;
};

/// A tree that is reused leaves half of its memory free, to copy the part that it keeps into.
inline constexpr double reusable_share = 0.5;

}  // namespace riposte::detail::mc
