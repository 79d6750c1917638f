#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include <riposte/core/detail/config.hpp>
#include <riposte/core/random.hpp>
#include <riposte/montecarlo/detail/move_codes.hpp>
#include <riposte/montecarlo/detail/node_table.hpp>
#include <riposte/montecarlo/detail/reward.hpp>
#include <riposte/montecarlo/detail/tree_plan.hpp>

namespace riposte::detail::mc {

/// The memory of a search, which all its threads share: one root, or one for each player where
/// moves are secret.
template <class Plan>
class Tree {
  using Node = typename Plan::Node;
  using Edge = typename Plan::Edge;
  using Store = typename Plan::Store;
  using Reward = typename Plan::Reward;

 public:
  explicit Tree(std::size_t players) : ranges(players), roots_(Plan::is_secret ? players : 1) {}
  // Out of line, so that it is compiled once.
  [[RIPOSTE_NOINLINE]] ~Tree() = default;

  /// Of each player's rewards.
  std::vector<RewardRange<Reward>> ranges;
  /// The iterations that have passed through the root.
  std::uint64_t visits = 0;
  NodeTable table;
  MoveNumbers<std::conditional_t<Plan::has_playout_hints, typename Plan::Label, int>> numbers;

  [[nodiscard]] Node& root(std::size_t index = 0) { return roots_[index]; }
  [[nodiscard]] const Node& root(std::size_t index = 0) const { return roots_[index]; }
  [[nodiscard]] Store& store(std::size_t thread) { return *stores_[thread]; }

  [[nodiscard]] std::size_t bytes() const {
    std::size_t sum = 0;
    for (const auto& store : stores_) sum += store->bytes();
    return sum;
  }

  /// Shares out among the threads what is left of `cap` bytes.
  void prepare(std::size_t threads, std::size_t cap) {
    while (stores_.size() < threads) stores_.push_back(std::make_unique<Store>());
    const std::size_t spare = cap - std::min(cap, bytes());
    for (const auto& store : stores_) store->arena().allow(spare / threads);
  }

  /// The name in `table` of the position `key`, `ply` deep, to which `side` chose to go. Only
  /// equally long lines meet, so the graph has no cycles and a proof's distance holds on each.
  [[nodiscard]] std::uint64_t name(std::uint64_t key, int ply, Player side) const {
    const std::uint64_t place = (plies_ + static_cast<std::uint64_t>(ply)) << 16U;
    return mix(mix(key) + place + static_cast<std::uint64_t>(side)) | 1U;
  }

  [[nodiscard]] static std::uint64_t visits_under(const Edge& edge) {
    return edge.node == nullptr ? edge.visits : std::max(edge.visits, edge.node->visits);
  }

  /// A copy of what lies under `top`, an edge that ends `plies` deep. Null if memory runs out.
  [[nodiscard, RIPOSTE_COLD]] std::unique_ptr<Tree> subtree(const Edge& top, int plies) const {
    auto kept = std::make_unique<Tree>(ranges.size());
    kept->ranges = ranges;
    kept->numbers.copy(numbers);
    kept->plies_ = plies_ + static_cast<std::uint64_t>(plies);
    kept->visits = visits_under(top);
    kept->prepare(1, Arena::no_limit);
    if (top.node != nullptr && !kept->copy_all(*top.node, plies)) kept.reset();
    return kept;
  }

 private:
  /// Without recursion: a tree may be deeper than a small stack allows.
  [[nodiscard]] bool copy_all(const Node& top, int plies) {
    if (!copy(root(), top, plies)) return false;
    for (std::vector<Node*> unfinished{&root()}; !unfinished.empty();) {
      const Node& node = *unfinished.back();
      unfinished.pop_back();
      for (Edge& edge : node) {
        if (edge.node == nullptr) continue;
        const Node& old = *edge.node;
        edge.node = old.key == 0 ? nullptr : static_cast<Node*>(table.find(old.key, false));
        if (edge.node != nullptr) continue;
        edge.node = store(0).node();
        if (edge.node == nullptr || !copy(*edge.node, old, plies)) return false;
        if (old.key != 0)
          static_cast<void>(table.insert(old.key, edge.node, store(0).arena(), false));
        unfinished.push_back(edge.node);
      }
    }
    return true;
  }

  [[nodiscard]] bool copy(Node& node, const Node& old, int plies) {
    if (!store(0).copy_edges(node, old)) return false;
    for (Edge& edge : node) {
      edge.win_bounds = {};  // The new root may have lower ceilings, and so more top wins.
      if (!edge.is_solved()) continue;
      const Terminal<Reward>& end = *edge.terminal;
      edge.terminal = store(0).terminal(end.rewards, ranges.size(), end.winner, end.ply - plies);
      if (edge.terminal == nullptr) return false;
    }
    if (old.is_solved()) node.terminal = node.edges[old.proof_edge].terminal;
    if (old.is_incremental) node.win_bounds = old.win_bounds;
    node.proof = old.proof;
    node.is_guaranteed = old.is_guaranteed;
    node.visits = old.visits;
    node.key = old.key;
    node.mean = old.mean;
    node.hints = old.hints;
    node.proof_edge = old.proof_edge;
    node.chooser = old.chooser;
    node.is_incremental = old.is_incremental;
    node.is_inspected = old.is_inspected;
    if constexpr (Plan::has_playout_hints) {
      if (old.is_incremental) return true;
      node.hints.ratings = store(0).arena().template take<Ratings>(old.ratings().size());
      if (node.hints.ratings == nullptr) return false;
      std::uninitialized_copy_n(old.hints.ratings, old.ratings().size(), node.hints.ratings);
    }
    return true;
  }

  std::vector<Node> roots_;
  std::vector<std::unique_ptr<Store>> stores_;
  /// The moves made since the first root.
  std::uint64_t plies_ = 0;
};

}  // namespace riposte::detail::mc
