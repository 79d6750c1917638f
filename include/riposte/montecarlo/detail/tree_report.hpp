#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <riposte/core/detail/boxed.hpp>
#include <riposte/core/detail/config.hpp>
#include <riposte/core/detail/ties.hpp>
#include <riposte/montecarlo/detail/policy.hpp>
#include <riposte/montecarlo/detail/solver.hpp>

namespace riposte::detail::mc {

/// Reads the answer out of a tree. It runs once a search, so it is marked cold, which compiles
/// sooner.
template <class Plan>
class TreeReport {
  using G = typename Plan::Game;
  using Move = MoveOf<G>;
  using Node = typename Plan::Node;
  using Edge = typename Plan::Edge;
  using Reward = typename Plan::Reward;
  using Branch = typename WorkerTotals<Reward>::Branch;

 public:
  TreeReport(const SharedSearch<Plan>& search, const WorkerTotals<Reward>& totals)
      : search_(search), totals_(totals), solver_(search), root_(search.root()) {}

  [[nodiscard, RIPOSTE_COLD]] Analysis<Move, double> analysis() {
    Analysis<Move, double> result;
    result.stats = totals_.stats;
    result.depth = totals_.depth;
    const Reward overall = totals_.overall.mean_or(standing(search_.sides.root()));
    result.value = score_of(overall);
    if (search_.chooser == chance) return result;

    for (const Move& move : search_.game.moves(search_.root_state)) {
      const std::size_t start = std::min<std::size_t>(edges_.size(), root_.size);
      const std::size_t index = Plan::find(root_, move, search_.mover, start);
      if (index == root_.size) fail("moves() gave different moves for the same state");
      edges_.push_back(root_.edges + index);
      result.root_moves.push_back({move, 0, edges_.back()->visits});
    }
    std::size_t chosen = 0;
    do {
      chosen = best_move();
      result.policy = policy(*edges_[chosen]);
      if (const double temperature = search_.options.temperature; temperature > 0) {
        chosen = draw_by_temperature(result.policy, temperature,
                                     Rng(search_.options.seed, ~search_.tree.visits));
      }
    } while (refresh_proof(*edges_[chosen]));
    RewardSum<Reward> all_moves;
    for (std::size_t index = 0; index < edges_.size(); ++index) {
      const Reward reward = reward_for_player(*edges_[index], overall);
      result.root_moves[index].value = score_of(reward);
      all_moves.add(reward);
    }
    result.line.push_back(result.move.emplace(result.root_moves[chosen].move));
    if (search_.averages_root) {
      result.value = score_of(all_moves.mean_or(0));
      return result;
    }
    result.value = result.root_moves[chosen].value;
    if constexpr (!Plan::is_hidden) add_line(result, *edges_[chosen]);
    return result;
  }

 private:
  [[nodiscard]] Reward standing(Player player) const {
    return Plan::reward(search_.game, search_.evaluator, search_.root_state, player);
  }

  [[nodiscard]] const Branch& branch(const Edge& edge) const {
    return totals_.branches[root_.index_of(edge)];
  }

  [[nodiscard]] Reward reward_for_player(const Edge& edge, Reward overall) const {
    const Player player = search_.sides.root();
    if (edge.is_solved()) return edge.terminal->rewards[player];
    if (search_.chooser != player) return branch(edge).rewards.mean_or(overall);
    return edge.visits > 0 ? edge.mean : overall;
  }

  [[nodiscard]] int mate_rank(const Edge& edge) const {
    return solver_.mate_rank(edge, search_.chooser);
  }

  [[nodiscard]] int compare_solved(const Edge& one, const Edge& other) const {
    return one.mean != other.mean ? sign(one.mean, other.mean)
                                  : sign(mate_rank(one), mate_rank(other));
  }

  [[nodiscard]] float blend(const Edge& edge) const {
    BlendedBound bound = totals_.blend;
    bound.best_estimate = root_.hints.best_estimate;
    return bound.of(root_.hints.ratings, root_.index_of(edge));
  }

  [[nodiscard]] int compare_open(const Edge& one, const Edge& other) const {
    const auto [fewer, more] = std::minmax<std::uint64_t>({one.visits, other.visits});
    if (more == 0) return sign(one.bonus_factor, other.bonus_factor);
    if (fewer == 0) return sign(one.visits, other.visits);
    const bool is_close = more - fewer <= 1 + more / 32;
    if constexpr (Plan::has_playout_hints) {
      // A few playouts tell less than the game's own estimates.
      if (is_close && totals_.blend.estimate_weight > 0) return sign(blend(one), blend(other));
    }
    // Moves that score alike take turns, so their visits differ a little by accident.
    const bool is_alike = means_tie<double>(one.mean, other.mean);
    if (is_alike && means_tie<typename Plan::Score>(one.mean, other.mean, reward_per_score) &&
        more <= 2 * fewer) {
      return compare_lengths(one, other);
    }
    return is_close || (is_alike && more <= 2 * fewer) ? sign(one.mean, other.mean)
                                                       : sign(one.visits, other.visits);
  }

  /// Of moves that score alike, a gain is wanted soon and a loss late. A player who wins every
  /// playout would otherwise never get on with it.
  [[nodiscard]] int compare_lengths(const Edge& one, const Edge& other) const {
    const Branch& first = branch(one);
    const Branch& second = branch(other);
    return sign(one.mean, standing(search_.chooser)) *
           sign(second.moves * first.iterations, first.moves * second.iterations);
  }

  /// The most visited of the open moves, unless a solved one is worth more.
  [[nodiscard, RIPOSTE_COLD]] std::size_t best_move() const {
    const std::size_t solved = best_of(true);
    const std::size_t open = best_of(false);
    if (solved == edges_.size()) return open;
    if (open == edges_.size() || root_.is_solved()) return solved;
    const Edge& sure = *edges_[solved];
    const Edge& rival = *edges_[open];
    if (rival.visits == 0) return mate_rank(sure) > 0 ? solved : open;
    return sure.mean > rival.mean || (sure.mean == rival.mean && mate_rank(sure) >= 0) ? solved
                                                                                       : open;
  }

  /// With an exact root, the move must be one that its proof stands for.
  [[nodiscard]] bool may_be_chosen(const Edge& edge) const {
    return root_.proof != Proof::exact || edge.proof == Proof::exact;
  }

  [[nodiscard, RIPOSTE_COLD]] std::size_t best_of(bool solved) const {
    TieBreaker ties(search_.options.ties, search_.options.seed);
    std::size_t best = edges_.size();
    for (std::size_t index = 0; index < edges_.size(); ++index) {
      const Edge& edge = *edges_[index];
      if (edge.is_solved() != solved || !may_be_chosen(edge)) continue;
      const auto compare = solved ? &TreeReport::compare_solved : &TreeReport::compare_open;
      const int order = best == edges_.size() ? 1 : (this->*compare)(edge, *edges_[best]);
      if (ties.prefers(order > 0, order == 0)) best = index;
    }
    return best;
  }

  /// The visits, made to agree with the choice. Those of a solved move tell only how long it took
  /// to solve, so it has either none of the odds or, with its equals, all of them.
  [[nodiscard, RIPOSTE_COLD]] std::vector<double> policy(const Edge& best) const {
    std::vector<double> odds(edges_.size());
    double most = 1;
    for (const Edge* edge : edges_) {
      if (!edge->is_solved()) most = std::max(most, edge->visits + (edge == &best ? 0.0 : 1.0));
    }
    double total = 0;
    for (std::size_t index = 0; index < odds.size(); ++index) {
      const Edge& edge = *edges_[index];
      if (best.is_solved()) {
        odds[index] = edge.is_solved() && may_be_chosen(edge) && compare_solved(edge, best) == 0;
      } else if (!edge.is_solved()) {
        odds[index] = &edge == &best ? most : edge.visits;
      }
      total += odds[index];
    }
    for (double& share : odds) share /= total;
    return odds;
  }

  /// An edge's verdict is a copy of its node's, which another line or thread may have changed
  /// since. Renews the first such copy along the proof of `edge`, and says if there was one.
  [[nodiscard, RIPOSTE_COLD]] bool refresh_proof([[maybe_unused]] Edge& chosen) const {
    if constexpr (!Plan::is_hidden) {
      std::vector<std::pair<Node*, Edge*>> line{{&root_, &chosen}};
      for (const Edge* edge = &chosen; edge->is_solved() && edge->node != nullptr;) {
        Node& below = *edge->node;
        if (below.is_solved() &&
            below.terminal->is_like(*edge->terminal, search_.sides.players())) {
          edge = line.emplace_back(&below, below.edges + below.proof_edge).second;
          continue;
        }
        for (std::size_t ply = line.size(); ply-- > 0;) {
          const auto [node, stale] = line[ply];
          const Player side = ply == 0 ? search_.chooser : node->chooser;
          solver_.pass_up(*node, *stale, *stale->node, side, static_cast<int>(ply), false);
        }
        return true;
      }
    }
    return false;
  }

  /// Follows the proofs, or else the visits, as far as the next random event.
  [[RIPOSTE_COLD]] void add_line(Analysis<Move, double>& result, const Edge& chosen) const {
    const Edge* edge = &chosen;
    for (const Node* node = edge->node; node != nullptr && !node->is_incremental;
         node = edge->node) {
      const Edge* next = node->edges;
      for (const Edge& other : *node) {
        if (other.visits > next->visits) next = &other;
      }
      if (node->is_solved()) next = node->edges + node->proof_edge;
      if (next->visits == 0) break;
      edge = next;
      result.line.push_back(edge->label);
    }
    result.proven = root_.proof == Proof::exact;
    if (root_.is_sure() && chosen.is_sure() && mate_rank(chosen) != 0)
      result.distance = chosen.terminal->ply;
  }

  const SharedSearch<Plan>& search_;
  const WorkerTotals<Reward>& totals_;
  Solver<Plan> solver_;
  Node& root_;
  /// The root's, in the order of its moves.
  std::vector<Edge*> edges_;
};

}  // namespace riposte::detail::mc
