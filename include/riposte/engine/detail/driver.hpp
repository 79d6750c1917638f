#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include <riposte/core/detail/budget.hpp>
#include <riposte/core/detail/thread_pool.hpp>
#include <riposte/engine/detail/retrograde.hpp>
#include <riposte/engine/detail/root.hpp>

namespace riposte::detail::engine {

/// What an engine keeps from one search to the next.
template <class Move>
struct Resources {
  Resources(int threads, std::size_t table_bytes)
      : table(table_bytes),
        workspaces(static_cast<std::size_t>(threads)),
        abdada(threads > 1 ? std::make_unique<AbdadaTable>() : nullptr),
        pool(threads) {}

  void clear() {
    table.clear();
    for (Workspace<Move>& workspace : workspaces) workspace.clear();
    last_root = 0;
  }

  Table table;
  std::vector<Workspace<Move>> workspaces;
  std::unique_ptr<AbdadaTable> abdada;
  ThreadPool pool;
  /// How many searches have begun to use the table.
  std::uint64_t searches = 0;
  /// The key of the last selective search's root, and how far that search came.
  std::uint64_t last_root = 0;
  Bookmark bookmark;
  Heuristics heuristics;
};

/// One call of `search` or `solve`: its threads, and the one budget that all its stages share.
template <AnyScorer Scorer>
class Driver {
  using G = typename Scorer::Game;
  using State = StateOf<G>;

 public:
  using Result = typename Root<Scorer>::Result;
  using Progress = typename Root<Scorer>::Progress;

  Driver(const Scorer& scorer, Resources<MoveOf<G>>& resources, Budget& budget)
      : scorer_(scorer),
        resources_(resources),
        budget_(budget),
        search_(scorer, resources.table, budget, resources.workspaces[0]) {
    claim_table();
  }

  [[nodiscard]] const Scorer& scorer() const { return scorer_; }
  [[nodiscard]] std::size_t keys_added() const { return resources_.table.added(); }

  [[nodiscard]] Result search(const State& state, const Request& request,
                              const Progress& progress) {
    Result result = deepen(state, request, progress);
    // A search that may end at any depth keeps the ones that it has finished.
    const bool may_end = result.depth > 0 && (budget_.is_limited() || request.depth == max_depth);
    if (worker().reason() == Stop::too_deep && !may_end) fail_too_deep();
    return result;
  }

  /// One more slice of a search, perhaps on another thread. The depth that the last slice left
  /// unfinished starts again, and finds its work in the table. Returns whether the budget ended it.
  [[nodiscard]] bool carry_on(Root<Scorer>& root) {
    if (own_search_ != resources_.searches) claim_table();
    worker().stack = StackGuard(step_bytes<G>());
    worker().resume();
    run(root, {});
    const Result& result = root.result();
    if (worker().reason() == Stop::too_deep && result.depth == 0) fail_too_deep();
    return worker().reason() == Stop::budget && !result.proven;
  }

  /// `request.depth` is `max_depth` unless the user has set a limit on it.
  [[nodiscard]] Result solve(const State& state, Request request, double most_bytes) {
    request.selective = false;
    const bool is_shallow = request.depth < max_depth;
    Result result;
    // Lines that only a repetition ends are so long that a quick win would never be looked at.
    if (is_shallow || HasRepetition<G>) result = deepen(state, request, {});
    if (!is_shallow && !result.proven && !worker().stopped()) {
      request.depth = unlimited_depth;
      result = deepen(state, request, {});
    }
    if constexpr (KeyedGame<G> && !HasRepetition<G>) {
      const bool has_no_end =
          worker().reason() == Stop::cycle || worker().reason() == Stop::too_deep;
      if (!result.proven && has_no_end) result = solve_cyclic(state, request, most_bytes);
    }
    if (!result.proven) fail_to_solve();
    if (!is_shallow) result.depth = static_cast<int>(result.line.size());
    return result;
  }

 private:
  /// Calling in the other threads costs about this many successors, so a search does them alone.
  static constexpr std::uint64_t solo_work = 500;

  [[nodiscard]] Worker<Scorer>& worker() { return search_.worker(); }
  [[nodiscard]] Stats stats() { return {.expanded = worker().expanded() + helpers_work_}; }

  void claim_table() {
    // Without keys, entries go by their path, which means nothing from another root.
    KeyedGame<G> ? resources_.table.age() : resources_.table.clear();
    own_search_ = ++resources_.searches;
  }

  [[nodiscard]] Result deepen(const State& state, const Request& request,
                              const Progress& progress) {
    Root<Scorer> root(scorer_, state, request);
    // A search of the position that was pondered goes on from there.
    const std::uint64_t key =
        KeyedGame<G> && request.selective ? worker().table.key_after(0, 0, state) : 0;
    if (key != 0 && key == resources_.last_root) root.resume(resources_.bookmark);
    run(root, progress);
    if (key != 0) {
      resources_.last_root = key;
      resources_.bookmark = root.bookmark();
    }
    return std::move(root.result());
  }

  void run(Root<Scorer>& root, const Progress& progress) {
    const std::uint64_t alone = resources_.pool.size() > 1 ? solo_work : no_allowance;
    if (!worker().within(alone, [&] { root.run(search_, progress); }) && !worker().stopped()) {
      run_together(root, progress);
    }
    root.result().stats = stats();
  }

  /// Every thread runs the whole search, and they split it between them as they go.
  void run_together(Root<Scorer>& root, const Progress& progress) {
    std::vector<Root<Scorer>> helpers(resources_.workspaces.size() - 1, root);
    const auto work = [&](int thread) {
      if (thread == 0) {
        search_.share(*resources_.abdada);
        root.run(search_, progress);
        budget_.cancel();
        return;
      }
      const auto index = static_cast<std::size_t>(thread);
      Search<Scorer> helper(scorer_, resources_.table, budget_, resources_.workspaces[index]);
      helper.share(*resources_.abdada);
      helpers[index - 1].run(helper, {});
      helpers_work_ += helper.worker().expanded();
    };
    resources_.pool.run(work, [&] { budget_.cancel(); });
    budget_.resume();
    for (Root<Scorer>& helper : helpers) root.adopt_if_further(helper);
  }

  [[nodiscard, RIPOSTE_COLD]] Result solve_cyclic(const State& state, const Request& request,
                                                  double most_bytes) {
    if constexpr (Scorer::has_score_bounds) {
      // A quick win needs no list of all the positions, which may be far too long.
      Request shallow = request;
      shallow.depth = max_depth;
      shallow.every_depth = true;
      Root<Scorer> root(scorer_, state, shallow);
      worker().resume();
      worker().within(
          static_cast<std::uint64_t>(std::min<std::int64_t>(100'000, budget_.work() / 8)),
          [&] { root.run(search_, {}); });
      root.result().stats = stats();
      if (root.result().proven) return std::move(root.result());
    }
    worker().resume();
    Result result = Retrograde<Scorer>(worker(), state, most_bytes).solve(request);
    result.stats = stats();
    return result;
  }

  [[noreturn]] static void fail_too_deep() {
    fail("a line of play is too deep: the limit is %d moves", max_line);
  }

  [[noreturn]] void fail_to_solve() {
    if (worker().reason() == Stop::too_deep) fail_too_deep();
    fail(Scorer::has_bounds ? "solve reached a limit before it had a proof"
                            : "solve reached a limit before it had a proof; score_bounds would let "
                              "it stop at a win that cannot be bettered");
  }

  Scorer scorer_;
  Resources<MoveOf<G>>& resources_;
  Budget& budget_;
  Search<Scorer> search_;
  std::atomic<std::uint64_t> helpers_work_ = 0;
  std::uint64_t own_search_ = 0;
};

}  // namespace riposte::detail::engine
