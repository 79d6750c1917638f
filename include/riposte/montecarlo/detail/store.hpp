#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <memory>
#include <new>
#include <optional>
#include <ranges>
#include <type_traits>
#include <vector>

#include <riposte/core/error.hpp>
#include <riposte/montecarlo/detail/arena.hpp>
#include <riposte/montecarlo/detail/node.hpp>

namespace riposte::detail::mc {

[[noreturn]] inline void fail_on_width() {
  fail("a tree search takes at most 65535 moves in a state");
}

/// One thread's part of a tree's memory. Where there is no room, a call gives null or false.
template <class Label, class Reward, class Hints>
class alignas(own_line) Store {
 public:
  using Node = mc::Node<Label, Reward, Hints>;
  using Edge = typename Node::Edge;

  Store() = default;
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store() {
    for (const Run& run : runs_) std::destroy_n(run.first, run.count);
  }

  [[nodiscard]] Arena& arena() { return arena_; }
  [[nodiscard]] std::size_t bytes() const { return arena_.bytes(); }

  [[nodiscard]] Node* node() {
    Node* const place = arena_.take<Node>();
    return place == nullptr ? nullptr : ::new (static_cast<void*>(place)) Node;
  }

  /// Gives a node without edges one for each label.
  template <std::ranges::forward_range Labels>
  [[nodiscard]] bool expand(Node& node, Labels& labels) {
    const auto count = static_cast<std::size_t>(std::ranges::distance(labels));
    if (count == 0) fail_no_moves();
    if (count > Node::most_edges) fail_on_width();
    Edge* const first = take(count);
    if (first == nullptr) return false;
    Edge* next = first;
    for (const Label& label : labels) place(next++, label);
    node.edges = first;
    node.size = static_cast<std::uint16_t>(count);
    return true;
  }

  /// Adds an edge to a node that gets them one by one. Such a node always has room up to the next
  /// power of two. Edges that have to move are copied, so a reference to a label stays good.
  [[nodiscard]] bool append(Node& node, const Label& label) {
    const std::size_t size = node.size;
    if (size == Node::most_edges) return false;
    if (size == 0 || std::has_single_bit(size)) {
      if (!refill(node, node, std::max<std::size_t>(2 * size, 1), label)) return false;
    } else {
      node.edges[size] = Edge(label);
    }
    ++node.size;
    return true;
  }

  /// Gives `node` copies of the edges of `from`, which still point where those do.
  [[nodiscard]] bool copy_edges(Node& node, const Node& from) {
    const std::size_t size = from.size;
    if (size == 0) return true;
    if (!refill(node, from, from.is_incremental ? std::bit_ceil(size) : size, from.edges->label))
      return false;
    node.size = from.size;
    return true;
  }

  [[nodiscard]] const Terminal<Reward>* terminal(const Reward* rewards, std::size_t players,
                                                 std::optional<Player> winner, int ply) {
    auto* const kept = arena_.take<Reward>(players);
    auto* const place = arena_.take<Terminal<Reward>>();
    if (kept == nullptr || place == nullptr) return nullptr;
    std::uninitialized_copy_n(rewards, players, kept);
    return ::new (static_cast<void*>(place)) Terminal<Reward>{kept, ply, winner};
  }

 private:
  static constexpr bool needs_destroying = !std::is_trivially_destructible_v<Edge>;

  struct Run {
    Edge* first;
    std::size_t count;
  };

  [[nodiscard]] Edge* take(std::size_t count) {
    Edge* const first = arena_.take<Edge>(count);
    if constexpr (needs_destroying) runs_.push_back({first, 0});
    return first;
  }

  /// Builds the next edge of the last `take`.
  void place(Edge* where, const auto& source) {
    ::new (static_cast<void*>(where)) Edge(source);
    if constexpr (needs_destroying) ++runs_.back().count;
  }

  /// Gives `node` new memory for `room` edges: those of `from`, and then some for `filler`.
  [[nodiscard, RIPOSTE_NOINLINE]] bool refill(Node& node, const Node& from, std::size_t room,
                                              const Label& filler) {
    Edge* const first = take(room);
    if (first == nullptr) return false;
    for (std::size_t at = 0; at < from.size; ++at) place(first + at, from.edges[at]);
    for (std::size_t at = from.size; at < room; ++at) place(first + at, filler);
    node.edges = first;
    return true;
  }

  Arena arena_;
  /// The edges to destroy, if their labels need it.
  std::vector<Run> runs_;
};

}  // namespace riposte::detail::mc
