#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

#include <riposte/core/detail/config.hpp>
#include <riposte/montecarlo/detail/deals.hpp>
#include <riposte/montecarlo/detail/expansion.hpp>
#include <riposte/montecarlo/detail/known_choice.hpp>
#include <riposte/montecarlo/detail/sampled_choice.hpp>

namespace riposte::detail::mc {

/// Why a descent went no further.
enum class Leaf : std::uint8_t {
  /// The state needs a playout or a prediction.
  open,
  /// The game is over.
  ended,
  /// The solver knows the result.
  solved,
  /// Another descent is waiting for the same prediction.
  taken
};

/// The first half of an iteration: it plays moves on the context's state, down the tree to a leaf.
template <class Plan>
class Descent {
  using G = typename Plan::Game;
  using Node = typename Plan::Node;
  using Edge = typename Plan::Edge;
  using Reward = typename Plan::Reward;

 public:
  Descent(Context<Plan>& context, Deals<Plan>& deals)
      : context_(context),
        deals_(deals),
        choice_(context),
        cursors_(Plan::is_secret ? context.sides.players() : 1) {}

  /// What the solver knows of the last leaf, if that was `Leaf::solved`.
  [[nodiscard]] const Verdict<Reward>& verdict() const { return verdict_; }

  /// Starts with the steps that `path` still holds.
  [[nodiscard]] Leaf run(Path<Plan>& path) {
    path_ = &path;
    choice_.start();
    for (std::size_t index = 0; index < cursors_.size(); ++index) {
      cursors_[index] = {.node = &context_.shared.tree.root(index)};
    }
    path.depth = 0;
    deals_.start(path);
    if constexpr (Plan::has_playout_hints) replay();
    const Leaf leaf = descend();
    if constexpr (!Plan::is_hidden) path.seeks_distance = choice_.proof_walk().seeks_distance();
    return leaf;
  }

  /// Lists the moves of the context's state at a node that has no edges yet.
  [[nodiscard, RIPOSTE_NOINLINE]] bool add_moves(Node& node, [[maybe_unused]] Player side) {
    if (!for_each_legal(context_, node, *context_.state, [](std::size_t) {})) return false;
    if constexpr (Plan::has_playout_hints) {
      if (node.hints.ratings == nullptr) return start_ratings(context_, node, side, path_);
    }
    return true;
  }

 private:
  /// The most edges of an event too large to list, where an outcome seldom comes twice.
  static constexpr std::size_t most_outcomes = HasRandomOutcome<G> ? 1024 : Node::most_edges;

  [[nodiscard]] const G& game() const { return context_.game(); }
  [[nodiscard]] int& depth() const { return path_->depth; }
  [[nodiscard]] StateOf<G>& state() const { return *context_.state; }

  void replay() {
    if (path_->steps.empty()) return;
    const Step<Plan>& first = path_->steps.front();
    deals_.deal_for(first.index, first.node->edges[first.index].label);
    for (const Step<Plan>& step : path_->steps) {
      deals_.skip_draw();
      context_.walker.advance(state(), step.node->edges[step.index].label);
    }
    depth() = static_cast<int>(path_->steps.size());
    const Step<Plan>& last = path_->steps.back();
    cursors_[0] = {.node = last.next, .side = last.side};
  }

  [[nodiscard]] Leaf descend() {
    for (;; ++depth()) {
      if (context_.has_ended(depth())) return stop(cursors_[0], Leaf::ended);
      const Player mover = game().to_move(state());
      const Player side = depth() == 0 ? context_.sides.at_root(mover) : context_.sides.of(mover);
      Cursor<Plan>& cursor = cursors_[context_.shared.tree_of(mover)];
      if (depth() == max_depth) return stop({}, Leaf::open);
      const bool has_node = cursor.node != nullptr || reach_node(cursor, side);
      if (side == chance) {
        // A predictor is asked only where a player has a choice.
        if (!has_node && !Plan::is_guided) return stop(cursor, Leaf::open);
        play_random(cursor, mover);
        continue;
      }
      if (!has_node) return stop(cursor, is_taken_ ? Leaf::taken : Leaf::open);
      if (const std::optional<Leaf> leaf = play_chosen(cursor, side)) return stop({}, *leaf);
    }
  }

  /// Returns the kind of leaf if the descent ends with this.
  [[nodiscard, RIPOSTE_INLINE]] std::optional<Leaf> play_chosen(Cursor<Plan>& cursor, Player side) {
    verdict_.proof = Proof::none;
    const Edge* const edge = choose(cursor, side);
    if (edge == nullptr) return verdict_.is_solved() ? Leaf::solved : Leaf::open;
    const MoveOf<G>& move = Plan::move_of(*edge);
    if (depth() == 0) deals_.deal_for(cursor.index, move);
    deals_.skip_draw();
    play(move);
    if (!verdict_.is_solved()) return std::nullopt;
    ++depth();
    return Leaf::solved;
  }

  [[nodiscard]] Leaf stop(const Cursor<Plan>& cursor, Leaf leaf) {
    path_->leaf = cursor;
    is_taken_ = false;
    return leaf;
  }

  /// Finds or makes the node at the end of the cursor's edge, if it is time for one. Most leaves
  /// never have more than a few playouts, so waiting saves much memory and time.
  [[nodiscard, RIPOSTE_INLINE]] bool reach_node(Cursor<Plan>& cursor, Player side) {
    if (cursor.parent == nullptr) return false;
    if (!Plan::is_guided && cursor.visits < expansion_visits()) return false;
    return expand(cursor, side);
  }

  [[nodiscard]] std::uint32_t expansion_visits() const {
    if (!Plan::has_playout_hints) return 2;
    return context_.shared.root_moves > 16 ? 4 : 3;
  }

  [[nodiscard, RIPOSTE_NOINLINE]] bool expand(Cursor<Plan>& cursor, Player side) {
    const std::uint64_t key = node_key(context_, state(), depth(), cursor.side);
    if (link_transposition(context_, cursor, key)) return true;
    if (Plan::is_guided && side != chance) return false;
    add_node(context_, cursor, key, [&](Node& node) {
      return side == chance || Plan::is_hidden ? make_incremental(node) : add_moves(node, side);
    });
    return cursor.node != nullptr;
  }

  /// Takes an edge of the cursor's node. Null if the node is solved, or has no room for the moves.
  /// Sets `verdict_` if either the node or the edge is solved.
  [[nodiscard, RIPOSTE_INLINE]] const Edge* choose(Cursor<Plan>& cursor, Player side) {
    Node& node = *cursor.node;
    const auto guard = context_.lock(node);
    Step<Plan> step{.node = &node, .side = side};
    if constexpr (!Plan::is_hidden) {
      if (depth() == 0 ? node.proof == Proof::exact : choice_.proof_walk().stops_at(node)) {
        verdict_ = node;
        return nullptr;
      }
    }
    step.index = static_cast<std::uint32_t>(choice_.select(step, *path_));
    if constexpr (Plan::is_hidden) {
      if (step.index == node.size) return nullptr;
    } else if (choice_.proof_walk().stops_at(node.edges[step.index])) {
      verdict_ = node.edges[step.index];
    }
    return &enter(cursor, step);
  }

  /// The node must be locked.
  [[RIPOSTE_INLINE]] Edge& enter(Cursor<Plan>& cursor, Step<Plan>& step) {
    Edge& edge = step.node->edges[step.index];
    if constexpr (Plan::is_guided && !Plan::is_hidden)
      is_taken_ = edge.visits == 0 && edge.virtual_losses > 0;
    edge.virtual_losses = static_cast<std::uint16_t>(edge.virtual_losses + step.run);
    if constexpr (Plan::has_playout_hints) {
      if (context_.shared.is_shared && step.side != chance)
        rate_edge(*step.node, step.index, context_.range(step.side));
    }
    step.next = edge.node;
    cursor = {edge.node, step.node, step.index, step.side, edge.visits, edge.mean};
    path_->steps.push_back(step);
    return edge;
  }

  /// Takes an edge that nobody chose, or leaves the tree if `find(node)` has none.
  template <class Find>
  void follow(Cursor<Plan>& cursor, const Find& find) {
    if (cursor.node == nullptr) {
      cursor = {};
      return;
    }
    Node& node = *cursor.node;
    const auto guard = context_.lock(node);
    Step<Plan> step{.node = &node, .index = static_cast<std::uint32_t>(find(node)), .side = chance};
    if (step.index < node.size) {
      enter(cursor, step);
    } else {
      cursor = {};
    }
  }

  // Flattened as a playout is, or g++ 12 warns that a `MoveList` may be read uninitialised.
  [[nodiscard, RIPOSTE_NOINLINE, RIPOSTE_FLATTEN]] MoveOf<G> draw(Player mover) const {
    return drawn_move(game(), state(), mover, context_.dice);
  }

  [[RIPOSTE_NOINLINE]] void play_random(Cursor<Plan>& cursor, Player mover) {
    const MoveOf<G> move = draw(mover);
    is_taken_ = false;
    if constexpr (!Plan::is_secret) {
      follow(cursor, [&](Node& node) {
        return node.size < most_outcomes ? find_or_add(context_, node, move, mover)
                                         : Plan::find(node, move, mover);
      });
    }
    play(move);
  }

  [[RIPOSTE_INLINE]] void play(const MoveOf<G>& move) {
    if constexpr (Plan::is_secret) {
      for (std::size_t player = 0; player < cursors_.size(); ++player) {
        observe(cursors_[player], game().observed(state(), move, static_cast<Player>(player)));
      }
    }
    context_.walker.advance(state(), move);
  }

  void observe(Cursor<Plan>& cursor, const auto& seen) {
    if (cursor.node == nullptr && cursor.parent != nullptr)
      add_node(context_, cursor, 0, make_incremental<Node>);
    follow(cursor, [&](Node& node) {
      const std::size_t index = find_from(0, node.size, [&](std::size_t at) {
        const auto& known = node.edges[at].label.seen;
        return known && *known == seen;
      });
      if (index == node.size && index < most_outcomes)
        static_cast<void>(context_.store.append(node, {std::nullopt, seen}));
      return index;
    });
  }

  Context<Plan>& context_;
  Deals<Plan>& deals_;
  std::conditional_t<Plan::is_hidden, SampledChoice<Plan>, KnownChoice<Plan>> choice_;
  /// One for each root.
  std::vector<Cursor<Plan>> cursors_;
  Path<Plan>* path_ = nullptr;
  Verdict<Reward> verdict_;
  /// Whether the last edge was new, and another descent had taken it already.
  bool is_taken_ = false;
};

}  // namespace riposte::detail::mc
