#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>

#include <riposte/core/detail/config.hpp>
#include <riposte/core/evaluator.hpp>
#include <riposte/core/rules.hpp>
#include <riposte/montecarlo/detail/node.hpp>
#include <riposte/montecarlo/detail/shared_search.hpp>

namespace riposte::detail::mc {

/// Carries the results of finished games up the tree. A node is solved when all its children are,
/// or when its best child is a win. A win's proof then grows stronger in steps:
/// 1. It is `forced` while another child may hold a larger win.
/// 2. A top win, one that reaches its player's ceiling, has an `exact_value`.
/// 3. That is `exact` once `win_bounds` show that no other child holds a quicker top win.
template <class Plan>
class Solver {
  using G = typename Plan::Game;
  using Node = typename Plan::Node;
  using Edge = typename Plan::Edge;
  using Reward = typename Plan::Reward;
  using Verdict = mc::Verdict<Reward>;

 public:
  explicit Solver(const SharedSearch<Plan>& search) : search_(search) {}

  /// Ranks solved nodes of equal reward: above 0 for a win, the quicker the higher; below 0 for a
  /// loss, the slower the higher.
  [[nodiscard, RIPOSTE_NOINLINE]] int mate_rank(const Verdict& node, Player side) const {
    const std::optional<Player> winner = node.terminal->winner;
    if (!winner) return 0;
    const int nearness = std::numeric_limits<int>::max() - node.terminal->ply;
    return same_team(search_.game, *winner, side) ? nearness : -nearness;
  }

  /// The solved child that `side` likes best, if any. Of equals, the one with the strongest proof.
  [[nodiscard, RIPOSTE_NOINLINE]] const Edge* best_solved(const Node& node, Player side) const {
    const Edge* best = nullptr;
    for (const auto& child : node) {
      if (child.proof == Proof::none) continue;
      const int order = best == nullptr ? 1 : compare(child, *best, side);
      if (order > 0 || (order == 0 && child.proof > best->proof)) best = &child;
    }
    return best;
  }

  /// Gives an edge the verdict from `below`, and its node, which is `ply` deep, what follows.
  [[RIPOSTE_NOINLINE]] void pass_up(Node& node, Edge& edge, const Verdict& below, Player side,
                                    int ply, bool seeks_distance) const {
    if (edge.proof != Proof::exact) static_cast<Verdict&>(edge) = below;
    if (side == chance) return;
    if (edge.is_solved()) {
      edge.mean = reward(edge, side);
      edge.bonus_factor = 0;
    }
    if (ply == 0 && search_.averages_root) return;
    if (seeks_distance) update_win_bounds(node, side, ply);
    update_proof(node, side, ply);
  }

  /// Gives a node, `ply` deep and with `side` to choose, the proof that its children now support.
  /// An exact proof is final.
  [[RIPOSTE_NOINLINE]] void update_proof(Node& node, Player side, int ply) const {
    if (node.proof == Proof::exact) return;
    node.proof = Proof::none;
    const Edge* const best = best_solved(node, side);
    if (best == nullptr) return;
    Proof weakest = Proof::exact;
    bool is_rivalled = false;
    for (const Edge& child : node) {
      weakest = std::min(weakest, child.proof);
      is_rivalled = is_rivalled || (child.visits > 0 && child.mean > best->mean);
    }
    node.terminal = best->terminal;
    node.chooser = side;
    node.proof_edge = static_cast<std::uint16_t>(node.index_of(*best));
    if (is_unbeatable(*best, side)) {
      node.proof = std::min(best->proof, Proof::exact_value);
    } else if (weakest != Proof::none) {
      node.proof = weakest;
    } else if (!is_rivalled && mate_rank(*best, side) > 0) {
      node.proof = Proof::forced;
    }
    if (node.proof == Proof::exact_value && next_to_refine(node, *best, side, ply) == nullptr) {
      node.proof = Proof::exact;
    }
    node.is_guaranteed =
        node.proof == Proof::exact || (node.proof != Proof::none && guarantees(node, *best, side));
  }

  /// The least visited of the children that keep a node with an exact value from being exact.
  [[nodiscard, RIPOSTE_COLD]] const Edge* next_to_refine(const Node& node, const Edge& best,
                                                         Player side, int ply) const {
    const bool is_cut = is_unbeatable(best, side);
    const Edge* next = nullptr;
    for (const Edge& child : node) {
      if (child.proof == Proof::exact || (next != nullptr && child.visits >= next->visits))
        continue;
      // A lost move that is not the best one can only turn out to lose sooner.
      const bool matters =
          is_cut ? may_win_sooner(child, best, side, ply) : !is_outright_loss(child, side);
      if (matters || &child == &best) next = &child;
    }
    return next;
  }

  /// Whether `win_bounds` can show that the other children hold no quicker win than `best`.
  [[nodiscard]] bool can_bound(const Edge& best, Player side) const {
    return is_unbeatable(best, side) && (!has_two_teams() || is_outright(best));
  }

  /// The index into `win_bounds`: player 0's team, or all the others.
  [[nodiscard]] std::size_t camp_of(Player player) const {
    return same_team(search_.game, player, 0) ? 0 : 1;
  }

  /// Whether `side` can be relied on to put off a top win of `camp` as long as it can.
  [[nodiscard]] bool defends(Player side, std::size_t camp) const {
    return camp_of(side) != camp && has_two_teams();
  }

  /// The fewest moves in which `camp` might get a top win from a node that is `ply` deep.
  [[nodiscard, RIPOSTE_COLD]] int win_bound(const Verdict& node, std::size_t camp, int ply) const {
    if (node.proof == Proof::exact && is_top_win(node, camp)) {
      return std::min(node.terminal->ply - ply, int{no_win});
    }
    const bool is_lost =
        node.proof == Proof::exact_value && is_outright(node) && !is_top_win(node, camp);
    return node.proof == Proof::exact || is_lost ? int{no_win} : node.win_bounds[camp];
  }

  [[RIPOSTE_COLD]] void update_win_bounds(Node& node, Player side, int ply) const {
    for (std::size_t camp = 0; camp < node.win_bounds.size(); ++camp) {
      const bool delays = defends(side, camp);
      int bound = delays ? 0 : int{no_win};
      for (const Edge& child : node) {
        const int below = win_bound(child, camp, ply + 1);
        bound = delays ? std::max(bound, below) : std::min(bound, below);
      }
      node.win_bounds[camp] = static_cast<std::uint8_t>(std::min(bound + 1, int{no_win}));
    }
  }

 private:
  [[nodiscard]] Reward reward(const Verdict& node, Player side) const {
    return node.terminal->rewards[side];
  }

  /// Above 0 if `side` prefers the result of the solved node `one`, and below 0 for `other`.
  [[nodiscard, RIPOSTE_NOINLINE]] int compare(const Verdict& one, const Verdict& other,
                                              Player side) const {
    const int order = sign(reward(one, side), reward(other, side));
    return order != 0 ? order : sign(mate_rank(one, side), mate_rank(other, side));
  }

  /// The rewards that `side` can get from the root on.
  [[nodiscard]] Bounds<Reward> limits([[maybe_unused]] Player side) const {
    using Score = typename Plan::Score;
    Bounds<Score> bounds{lowest<Score>, highest<Score>};
    if constexpr (HasScoreBounds<G> && std::same_as<typename Plan::Scorer, GameScore>) {
      bounds = search_.game.score_bounds(search_.root_state, side);
    }
    if constexpr (HasRepetition<G>) {
      bounds = {std::min<Score>(bounds.lower, 0), std::max<Score>(bounds.upper, 0)};
    }
    return {reward_of(bounds.lower), reward_of(bounds.upper)};
  }

  /// Whether no other move can score more. A loss never is: another move may lose more slowly.
  [[nodiscard, RIPOSTE_NOINLINE]] bool is_unbeatable(const Verdict& node, Player side) const {
    return reward(node, side) >= limits(side).upper && mate_rank(node, side) >= 0;
  }

  [[nodiscard]] bool may_win_sooner(const Edge& child, const Edge& best, Player side,
                                    int ply) const {
    if (mate_rank(best, side) == 0) return false;
    const int bound = can_bound(best, side) ? win_bound(child, camp_of(side), ply + 1) : 0;
    return ply + 1 + bound < best.terminal->ply;
  }

  [[nodiscard]] Player players() const { return player_count(search_.game); }

  /// Whether there are rewards for `player`, because somebody plays for its score.
  [[nodiscard]] bool is_side(Player player) const { return search_.sides.of(player) == player; }

  [[nodiscard, RIPOSTE_COLD]] bool has_two_teams() const {
    Player rival = chance;
    for (Player player = 1; player < players(); ++player) {
      if (camp_of(player) == 0) continue;
      if (rival != chance && !same_team(search_.game, player, rival)) return false;
      rival = player;
    }
    return rival != chance;
  }

  [[nodiscard, RIPOSTE_COLD]] bool is_top_win(const Verdict& node, std::size_t camp) const {
    for (Player player = 0; player < players(); ++player) {
      if (is_side(player) && camp_of(player) == camp && mate_rank(node, player) > 0 &&
          is_unbeatable(node, player)) {
        return true;
      }
    }
    return false;
  }

  /// Whether a solved node is a top win of one of two teams, and the worst result for the other.
  [[nodiscard, RIPOSTE_COLD]] bool is_outright(const Verdict& node) const {
    const std::optional<Player> winner = node.terminal->winner;
    if (!winner || !has_two_teams() || !is_top_win(node, camp_of(*winner))) return false;
    const Reward opposite = -reward(node, search_.sides.at_root(*winner));
    for (Player player = 0; player < players(); ++player) {
      if (!is_side(player) || camp_of(player) == camp_of(*winner)) continue;
      if (reward(node, player) > limits(player).lower && reward(node, player) != opposite)
        return false;
    }
    return true;
  }

  [[nodiscard]] bool is_outright_loss(const Verdict& node, Player side) const {
    return mate_rank(node, side) < 0 && is_outright(node);
  }

  /// Whether the winner of `best` gets as much and as soon, whatever a longer search finds.
  [[nodiscard, RIPOSTE_COLD]] bool guarantees(const Node& node, const Edge& best,
                                              Player side) const {
    const int rank = mate_rank(best, side);
    if (rank >= 0) return rank > 0 && best.is_sure();
    const Player winner = search_.sides.at_root(*best.terminal->winner);
    return std::all_of(node.begin(), node.end(), [&](const Edge& child) {
      return child.is_sure() && mate_rank(child, winner) > 0 && compare(child, best, winner) >= 0;
    });
  }

  const SharedSearch<Plan>& search_;
};

}  // namespace riposte::detail::mc
