#pragma once

#include <cstddef>
#include <cstdint>
#include <ranges>
#include <vector>

#include <riposte/montecarlo/detail/context.hpp>
#include <riposte/montecarlo/detail/path.hpp>

// How a tree grows.
namespace riposte::detail::mc {

/// The index of the edge for a move, which is added if need be; `node.size` if it cannot be.
template <class Plan>
[[nodiscard]] std::size_t find_or_add(Context<Plan>& context, typename Plan::Node& node,
                                      const MoveOf<typename Plan::Game>& move, Player mover,
                                      std::size_t start = 0) {
  const std::size_t index = Plan::find(node, move, mover, start);
  if (index == node.size) static_cast<void>(context.store.append(node, Plan::label(move, mover)));
  return index;
}

/// Calls `each(index)` with the edge of `node` for each legal move in `state`, in their order,
/// after adding those it lacks. False if the tree has no room for them.
template <class Plan, class Each>
[[nodiscard]] bool for_each_legal(Context<Plan>& context, typename Plan::Node& node,
                                  const StateOf<typename Plan::Game>& state, const Each& each) {
  using Move = MoveOf<typename Plan::Game>;
  if constexpr (Plan::is_hidden) {
    const Player mover = context.game().to_move(state);
    node.is_incremental = true;
    std::size_t start = 0;
    for (const Move& move : context.game().moves(state)) {
      const std::size_t index = find_or_add(context, node, move, mover, start);
      if (index == node.size) return false;
      each(index);
      start = index + 1;
    }
    if (start == 0) fail_no_moves();
  } else {
    if (node.size == 0) {
      auto&& moves = context.game().moves(state);
      if constexpr (std::ranges::forward_range<decltype(moves)>) {
        if (!context.store.expand(node, moves)) return false;
      } else {
        std::vector<Move> listed;
        for (const Move& move : moves) listed.push_back(move);
        if (!context.store.expand(node, listed)) return false;
      }
    }
    for (std::size_t index = 0; index < node.size; ++index) each(index);
  }
  return true;
}

/// The name of `state` in the tree's table, or 0 if the tree is no graph.
template <class Plan>
[[nodiscard]] std::uint64_t node_key([[maybe_unused]] const Context<Plan>& context,
                                     [[maybe_unused]] const StateOf<typename Plan::Game>& state,
                                     [[maybe_unused]] int ply, [[maybe_unused]] Player side) {
  if constexpr (!Plan::is_graph) {
    return 0;
  } else if constexpr (HasKey<typename Plan::Game>) {
    return context.shared.tree.name(static_cast<std::uint64_t>(context.game().key(state)), ply,
                                    side);
  } else {
    return context.shared.tree.name(riposte::key_of(state), ply, side);
  }
}

/// Hangs `node` on the cursor's edge, unless another thread has hung one there meanwhile.
template <class Plan>
void link(Context<Plan>& context, Cursor<Plan>& cursor, typename Plan::Node* node) {
  const auto guard = context.lock(*cursor.parent);
  typename Plan::Edge& edge = cursor.parent->edges[cursor.index];
  if (edge.node == nullptr) edge.node = node;
  cursor.node = edge.node;
}

/// Links the cursor's edge to the node named `key`, if another line has made one.
template <class Plan>
[[nodiscard]] bool link_transposition(Context<Plan>& context, Cursor<Plan>& cursor,
                                      std::uint64_t key) {
  void* const found =
      key == 0 ? nullptr : context.shared.tree.table.find(key, context.shared.is_shared);
  if (found != nullptr) link(context, cursor, static_cast<typename Plan::Node*>(found));
  return found != nullptr;
}

/// Gives the cursor's edge a new node, which `fill(node)` sets up before any other thread sees
/// it. Nothing changes if there is no room, or `fill` returns false.
template <class Plan, class Fill>
void add_node(Context<Plan>& context, Cursor<Plan>& cursor, std::uint64_t key, const Fill& fill) {
  typename Plan::Node* node = context.store.node();
  if (node == nullptr || !fill(*node)) return;
  node->visits = cursor.visits;
  node->mean = cursor.mean;
  node->key = key;
  if (key != 0) {
    node = static_cast<typename Plan::Node*>(context.shared.tree.table.insert(
        key, node, context.store.arena(), context.shared.is_shared));
  }
  link(context, cursor, node);
}

/// Readies a node for edges that come one by one. Proofs do not pass through it.
template <class Node>
bool make_incremental(Node& node) {
  node.is_incremental = true;
  node.win_bounds = {no_win, no_win};
  return true;
}

}  // namespace riposte::detail::mc
