#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>

#include <riposte/core/detail/boxed.hpp>
#include <riposte/core/detail/config.hpp>
#include <riposte/core/result.hpp>
#include <riposte/engine/detail/depth_result.hpp>
#include <riposte/engine/detail/iteration.hpp>
#include <riposte/engine/detail/request.hpp>
#include <riposte/engine/detail/root_moves.hpp>

namespace riposte::detail::engine {

/// How far a search has come, for a later one of the same root.
struct Bookmark {
  int depth = 0;
  /// The index of the best move.
  std::size_t best = 0;
  double swing = 0;
};

/// Iterative deepening. It holds the result of the last depth that was finished, and a copy carries
/// on from there.
template <AnyScorer Scorer>
class Root {
  using G = typename Scorer::Game;
  using State = StateOf<G>;
  using Move = MoveOf<G>;
  using Ranks = typename Scorer::Ranks;
  using Rank = typename Scorer::Rank;

 public:
  using Result = Analysis<Move, typename Scorer::Value>;
  using Progress = std::function<void(const Result&)>;

  /// Starts with the result of a search that had no budget at all.
  Root(const Scorer& scorer, const State& root, const Request& request)
      : root_(root), request_(request), moves_(scorer, root) {
    result_.value = scorer.score(root);
    result_.proven = scorer.game().is_over(root);
    if (moves_.candidates() > 0) result_.line.push_back(result_.move.emplace(moves_[0].move));
  }

  [[nodiscard]] Result& result() { return result_; }
  [[nodiscard]] const Result& result() const { return result_; }

  [[nodiscard]] Bookmark bookmark() const {
    return {std::max(result_.depth, first_depth_), moves_.best(), expected_.swing};
  }

  /// Starts at the depth that an earlier search reached, since the table still holds its work.
  void resume(Bookmark earlier) {
    if (earlier.best >= moves_.candidates()) return;
    first_depth_ = std::min(earlier.depth, request_.depth);
    expected_.swing = earlier.swing;
    moves_.set_best(earlier.best);
    result_.line = {result_.move.emplace(moves_[earlier.best].move)};
  }

  /// Runs until the request is met or the search stops.
  [[RIPOSTE_NOINLINE]] void run(Search<Scorer>& search, const Progress& progress) {
    search.worker().heuristics = request_.heuristics;
    while (!result_.proven && result_.depth < request_.depth && search_next_depth(search)) {
      result_.stats = search.worker().walker.stats();
      if (progress) progress(result_);
      if (request_.time.is_enough(steady_depths_, moves_.candidates() == 1)) return;
    }
  }

  /// Takes the answer of a helper thread that has seen further. The threads share out the root's
  /// moves, so in an unfinished depth each may have found a better one.
  void adopt_if_further(Root& helper) {
    const auto progress = [](const Root& root) {
      return std::pair(root.result_.depth, root.better_move_rank_);
    };
    if (!request_.selective || result_.proven || progress(helper) <= progress(*this)) return;
    result_ = std::move(helper.result_);
    better_move_rank_ = helper.better_move_rank_;
    moves_.set_best(helper.moves_.best());
  }

 private:
  [[nodiscard]] int next_depth() const {
    const int left = request_.depth - result_.depth;
    if (request_.depth == unlimited_depth) return unlimited_depth;
    if (request_.every_depth) return std::max(result_.depth + 1, first_depth_);
    // Ends on the last depth with a whole step, since that step costs the most.
    return result_.depth + (left % step_ == 0 ? step_ : left % step_);
  }

  /// Replaces the result only once the new one is whole.
  [[nodiscard]] bool search_next_depth(Search<Scorer>& search) {
    Worker<Scorer>& worker = search.worker();
    const std::uint64_t before = worker.expanded();
    const int depth = next_depth();
    // Until the value has changed with the depth, the estimates give a guess nothing to go on.
    const bool selective = request_.selective && expected_.swing > 0;
    worker.set_selective(selective, depth);
    if (selective) expected_.rank = last_;
    DepthResult<Scorer> next({search, *root_, moves_, depth}, request_, expected_);
    if (!next.search()) {
      if (selective && request_.heuristics.unfinished_depth) take_better_move();
      return false;
    }
    steady_depths_ = next.result.move == result_.move ? steady_depths_ + 1 : 0;
    result_ = std::move(next.result);
    better_move_rank_ = Scorer::open.alpha;
    plan_next_depth(moves_.side() * next.rank, worker.expanded() < before * 2);
    if (selective && !result_.proven) look_for_proof(search, next.rank);
    return true;
  }

  /// The move that was best is searched first, so one that has taken its place in an unfinished
  /// depth is better.
  void take_better_move() {
    if (!result_.move || request_.all_moves || request_.best_moves > 0) return;
    const auto& best = moves_[moves_.best()];
    if (best.move == *result_.move) return;
    result_.move = best.move;
    result_.line = moves_.best_line(request_.line);
    result_.distance.reset();
    const Rank rank = best.known.lower.rank;
    better_move_rank_ = rank;
    if (rank > Scorer::open.alpha) result_.value = Ranks::value_of(moves_.side() * rank);
  }

  /// A selective search can show that a game is won, but not how soon, and with passes or
  /// repetitions it proves no draw. An exact one is given a part of the time for that.
  void look_for_proof(Search<Scorer>& search, Rank rank) {
    const std::optional<int> distance = Ranks::distance_of(rank);
    if (!distance && (rank != 0 || !(HasRepetition<G> || HasNullMove<G>))) return;
    Worker<Scorer>& worker = search.worker();
    const int depth = distance && !HasDepthCost<G> ? std::min(*distance, max_depth) : result_.depth;
    RootMoves<Scorer> moves = moves_;
    worker.set_selective(false, depth);
    DepthResult<Scorer> exact({search, *root_, moves, depth}, request_, {moves_.side() * rank});
    bool is_whole = false;
    worker.within(
        std::max<std::uint64_t>(distance ? 2000 : 100, worker.expanded() / (distance ? 2 : 16)),
        [&] { is_whole = exact.search(); });
    const bool confirms = exact.result.distance && exact.result.value == result_.value;
    if (!is_whole || !(exact.result.proven || confirms)) return;
    exact.result.depth = result_.depth;
    result_ = std::move(exact.result);
    moves_.set_best(moves.best());
  }

  void plan_next_depth(Rank rank, bool was_cheap) {
    if (last_ && Ranks::mate_of(rank) == 0 && Ranks::mate_of(*last_) == 0) {
      const double change = std::abs(Ranks::difference(rank, *last_));
      expected_.swing = expected_.swing == 0 ? change : (rounded(3 * expected_.swing) + change) / 4;
    }
    // Estimates swing with who moved last, so the depth before this one is the better guess.
    expected_.rank = request_.every_depth && last_ && Ranks::mate_of(rank) == 0 ? last_ : rank;
    last_ = rank;
    // Where a deeper search costs little more, shallow ones are mostly waste.
    if (was_cheap) step_ = std::min(step_ * 2, max_depth);
  }

  Result result_;
  Boxed<State> root_;
  Request request_;
  RootMoves<Scorer> moves_;
  Expectation<Rank> expected_;
  /// The mover's rank at the last depth.
  std::optional<Rank> last_;
  /// What an unfinished depth has shown the move to be worth at least, if it has changed the move.
  Rank better_move_rank_ = Scorer::open.alpha;
  int first_depth_ = 0;
  int step_ = 4;
  /// The depths in a row that have kept the move.
  int steady_depths_ = 0;
};

}  // namespace riposte::detail::engine
