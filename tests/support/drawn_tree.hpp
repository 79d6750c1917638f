#pragma once

#include <cstddef>
#include <ranges>
#include <utility>
#include <vector>

#include <riposte/core/types.hpp>

namespace games {

/// A game tree written out in a test: `turn(0, {leaf(1), turn(1, {leaf(2), leaf(3)})})`.
/// A move is a child's index. Even players are one team and odd players the other.
template <class Score>
struct DrawnTree {
  struct Node {
    riposte::Player turn = 0;
    /// For the even players; the odd ones get `other_score`.
    Score score{};
    Score other_score{};
    bool over = false;
    std::vector<Node> children{};
    std::vector<riposte::Outcome<int>> outcomes{};
  };
  using State = const Node*;
  using Move = int;

  static Node leaf(Score score, Score other_score) { return {0, score, other_score, true}; }
  static Node leaf(Score score) { return leaf(score, static_cast<Score>(-score)); }
  static Node turn(riposte::Player player, std::vector<Node> children) {
    return {.turn = player, .children = std::move(children)};
  }
  static Node dice(const std::vector<std::pair<double, Node>>& faces) {
    Node node{.turn = riposte::chance};
    for (const auto& [probability, child] : faces) {
      node.outcomes.push_back({static_cast<int>(node.children.size()), probability});
      node.children.push_back(child);
    }
    return node;
  }

  int players() const { return 4; }
  int team(riposte::Player p) const { return p % 2; }
  riposte::Player to_move(State s) const { return s->turn; }
  auto moves(State s) const { return std::views::iota(0, static_cast<int>(s->children.size())); }
  const std::vector<riposte::Outcome<int>>& outcomes(State s) const { return s->outcomes; }
  State next(State s, Move child) const { return &s->children[static_cast<std::size_t>(child)]; }
  bool is_over(State s) const { return s->over; }
  Score score(State s, riposte::Player p) const { return team(p) == 0 ? s->score : s->other_score; }
};

}  // namespace games
