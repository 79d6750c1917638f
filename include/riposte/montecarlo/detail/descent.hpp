#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include <riposte/core/detail/config.hpp>
#include <riposte/montecarlo/detail/expansion.hpp>
#include <riposte/montecarlo/detail/proof_walk.hpp>
#include <riposte/montecarlo/detail/rater.hpp>
#include <riposte/montecarlo/detail/selection.hpp>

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
  explicit Descent(Context<Plan>& context)
      : context_(context), cursors_(Plan::is_secret ? context.sides.players() : 1) {}

  /// What the solver knows of the last leaf, if that was `Leaf::solved`.
  [[nodiscard]] const Verdict<Reward>& verdict() const { return verdict_; }

  /// Starts with the steps that `path` still holds.
  [[nodiscard]] Leaf run(Path<Plan>& path) {
    path_ = &path;
    proof_walk_ = {};
    for (std::size_t index = 0; index < cursors_.size(); ++index) {
      cursors_[index] = {.node = &context_.shared.tree.root(index)};
    }
    depth_ = 0;
    if constexpr (Plan::has_playout_hints) replay();
    const Leaf leaf = descend();
    path.depth = depth_;
    path.seeks_distance = proof_walk_.seeks_distance();
    return leaf;
  }

  /// Lists the moves of the context's state at a node that has no edges yet.
  [[nodiscard, RIPOSTE_NOINLINE]] bool add_moves(Node& node, [[maybe_unused]] Player side) {
    if (!for_each_legal(context_, node, *context_.state, [](std::size_t) {})) return false;
    if constexpr (Plan::has_playout_hints) {
      if (node.hints.ratings == nullptr)
        return start_ratings(context_, node, side, last_node_of(side));
    }
    return true;
  }

 private:
  /// The most edges of an event too large to list, where an outcome seldom comes twice.
  static constexpr std::size_t most_outcomes = HasRandomOutcome<G> ? 1024 : Node::most_edges;

  [[nodiscard]] const G& game() const { return context_.game(); }
  [[nodiscard]] StateOf<G>& state() const { return *context_.state; }

  void replay() {
    if (path_->steps.empty()) return;
    for (const Step<Plan>& step : path_->steps) {
      context_.walker.advance(state(), step.node->edges[step.index].label);
    }
    depth_ = static_cast<int>(path_->steps.size());
    const Step<Plan>& last = path_->steps.back();
    cursors_[0] = {.node = last.next, .side = last.side};
  }

  [[nodiscard]] Leaf descend() {
    for (;; ++depth_) {
      if (context_.has_ended(depth_)) return stop(cursors_[0], Leaf::ended);
      const Player mover = game().to_move(state());
      const Player side = depth_ == 0 ? context_.sides.at_root(mover) : context_.sides.of(mover);
      Cursor<Plan>& cursor = cursors_[context_.shared.tree_of(mover)];
      if (depth_ == max_depth) return stop({}, Leaf::open);
      const bool has_node = cursor.node != nullptr || reach_node(cursor, side);
      if (side == chance) {
        // A predictor is asked only where a player has a choice.
        if (!has_node && !Plan::is_guided) return stop(cursor, Leaf::open);
        play_random(cursor, mover);
        continue;
      }
      if (!has_node) return stop(cursor, is_taken_ ? Leaf::taken : Leaf::open);
      verdict_.proof = Proof::none;
      const Edge* const edge = choose(cursor, side);
      if (edge != nullptr) play(Plan::move_of(edge->label));
      if (verdict_.is_solved()) {
        depth_ += edge != nullptr ? 1 : 0;
        return stop(cursor, Leaf::solved);
      }
      if (edge == nullptr) return stop({}, Leaf::open);
    }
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
    return Plan::has_playout_hints && context_.shared.root_moves > 16 ? 4 : 2;
  }

  [[nodiscard, RIPOSTE_NOINLINE]] bool expand(Cursor<Plan>& cursor, Player side) {
    const std::uint64_t key = node_key(context_, state(), depth_, cursor.side);
    if (link_transposition(context_, cursor, key)) return true;
    if (Plan::is_guided && side != chance) return false;
    add_node(context_, cursor, key, [&](Node& node) {
      return side == chance || Plan::is_hidden ? make_incremental(node) : add_moves(node, side);
    });
    return cursor.node != nullptr;
  }

  [[nodiscard]] Node* last_node_of(Player side) const {
    for (std::size_t at = path_ == nullptr ? 0 : path_->steps.size(); at-- > 0;) {
      if (path_->steps[at].side == side) return path_->steps[at].node;
    }
    return nullptr;
  }

  /// Takes an edge of the cursor's node. Null if the node is solved, or has no room for the moves.
  /// Sets `verdict_` if either the node or the edge is solved.
  [[nodiscard, RIPOSTE_INLINE]] const Edge* choose(Cursor<Plan>& cursor, Player side) {
    Node& node = *cursor.node;
    const auto guard = context_.lock(node);
    Step<Plan> step{.node = &node, .side = side};
    if constexpr (Plan::is_hidden) {
      step.index = static_cast<std::uint32_t>(select_available(node, side));
      if (step.index == node.size) return nullptr;
    } else {
      if (depth_ == 0 ? node.proof == Proof::exact : proof_walk_.stops_at(node)) {
        verdict_ = node;
        return nullptr;
      }
      step.index = static_cast<std::uint32_t>(select(node, step, cursor.side));
      const Edge& edge = node.edges[step.index];
      if (proof_walk_.stops_at(edge)) verdict_ = edge;
    }
    return &enter(cursor, step);
  }

  /// The node must be locked.
  [[RIPOSTE_INLINE]] Edge& enter(Cursor<Plan>& cursor, Step<Plan>& step) {
    Edge& edge = step.node->edges[step.index];
    if constexpr (Plan::is_guided && !Plan::is_hidden)
      is_taken_ = edge.visits == 0 && edge.virtual_losses > 0;
    ++edge.virtual_losses;
    if constexpr (Plan::has_playout_hints) {
      if (context_.shared.is_shared && step.side != chance)
        rate_edge(*step.node, step.index, context_.range(step.side));
    }
    step.next = edge.node;
    cursor = {edge.node, step.node, step.index, step.side, edge.visits, edge.mean};
    path_->steps.push_back(step);
    return edge;
  }

  [[nodiscard]] double exploration() const {
    const bool is_even = depth_ == 0 && context_.shared.averages_root;
    return is_even ? most_exploration : context_.shared.options.exploration;
  }

  /// The index of the edge to take where the state is known. It may also set up `step`.
  [[nodiscard, RIPOSTE_INLINE]] std::size_t select(Node& node, Step<Plan>& step,
                                                   Player side_before) {
    if (proof_walk_.steers(node))
      return proof_walk_.select(context_.solver, node, step.side, depth_);
    proof_walk_.leave();
    if (!node.is_inspected && is_worth_inspecting(node)) {
      const std::size_t win = inspect(context_, node, step.side, side_before);
      if (win < node.size) return win;
    }
    const double weight = exploration() * parent_factor<Plan::is_guided>(node.visits + 1);
    if constexpr (Plan::is_guided) {
      const auto bound = [&, plain = PlainBound<Reward>{context_.range(step.side), weight}](
                             std::size_t index) { return plain(node.edges[index]); };
      return unless_solved(node, step, highest_of(node, bound, [](const Edge&) { return true; }),
                           bound);
    } else {
      follow_range(node, context_.range(step.side));
      const BlendedBound blended = context_.blend(node, weight);
      const auto bound = [&](std::size_t index) {
        return static_cast<double>(blended.of(node.hints.ratings, index));
      };
      const std::uint32_t run = run_length(node);
      if (node.is_in_debt || node.visits % 32 < run) {
        const std::size_t owed = owed_edge(node, bound);
        node.is_in_debt = owed < node.size;
        if (node.is_in_debt) return owed;
      }
      const std::size_t best = blended.highest(node.ratings());
      const Edge& edge = node.edges[best];
      const bool is_held = path_->steps.empty() || path_->steps.back().run > 1;
      if (is_held && edge.node != nullptr && !edge.is_solved()) step.run = run;
      return unless_solved(node, step, best, bound);
    }
  }

  /// A solved edge has nothing more to show, so every other visit goes to solving its rival.
  template <class Bound>
  [[nodiscard, RIPOSTE_INLINE]] std::size_t unless_solved(const Node& node, Step<Plan>& step,
                                                          std::size_t best,
                                                          const Bound& bound) const {
    if (!node.edges[best].is_solved() || node.visits % 2 == 0) return best;
    const std::size_t open = highest_open(node, bound, std::numeric_limits<std::uint32_t>::max());
    if (open == node.size) return best;
    if (depth_ > 0) step.stand_in = node.edges[best].terminal;
    return open;
  }

  template <class Bound>
  [[nodiscard, RIPOSTE_NOINLINE]] static std::size_t highest_open(const Node& node,
                                                                  const Bound& bound,
                                                                  std::uint32_t most_visits) {
    return highest_of(node, bound, [&](const Edge& edge) {
      return !edge.is_solved() && edge.visits + edge.virtual_losses <= most_visits;
    });
  }

  /// The best of the least visited edges if those are starved, or else `node.size`.
  template <class Bound>
  [[nodiscard]] std::size_t owed_edge(const Node& node, const Bound& bound) const {
    const bool owes_at_once = depth_ == 0 && context_.shared.options.playout_moves == 0;
    if (!owes_at_once && node.visits < (2 + context_.amaf.weight(node.size) / 8) * node.size)
      return node.size;
    const Edge& least = node.edges[least_visited(node, Proof::forced)];
    const std::uint32_t visits = least.visits + least.virtual_losses;
    if (!is_starved(visits, node.visits + 1, node.size, depth_ == 0)) return node.size;
    return highest_open(node, bound, visits);
  }

  /// Looking at every successor finds a win in one however many moves there are.
  [[nodiscard]] bool is_worth_inspecting(const Node& node) const {
    if constexpr (Plan::is_guided) return depth_ == 0;
    if (context_.shared.options.playout_moves == 0) return depth_ == 0;
    return depth_ <= 1 || context_.gauge.is_on() ||
           node.visits >= std::uint32_t{node.size} * node.size / 16;
  }

  /// One more playout hardly moves a well-visited node's bounds, so such a node keeps its choice
  /// for a run of iterations. That also keeps threads off each other's cache lines.
  [[nodiscard]] static std::uint32_t run_length(const Node& node) {
    constexpr std::uint32_t longest = 32;
    // About an eighth of an average edge's visits.
    return std::clamp<std::uint32_t>(node.visits >> (std::bit_width(node.size) + 3), 1, longest);
  }

  /// The index of the edge to take among those that the sample allows, or `node.size` if the tree
  /// has no room for them.
  [[nodiscard]] std::size_t select_available(Node& node, Player side) {
    Highest highest(0);
    const bool is_complete = for_each_legal(context_, node, state(), [&](std::size_t index) {
      Edge& edge = node.edges[index];
      const std::uint32_t availability = ++edge.label.availability;
      const std::uint32_t visits = edge.visits + edge.virtual_losses;
      if constexpr (Plan::is_guided) {
        // The sample that the predictor saw did not allow this move, so it is tried at once.
        if (edge.bonus_factor == 0) edge.hints.prior = 1 / static_cast<float>(node.size);
      }
      if (Plan::is_guided ? visits == 0 && edge.bonus_factor == 0
                          : is_starved(visits, availability, node.size, depth_ == 0)) {
        // Above every real bound, and the least visited first.
        return highest.consider(index, 1e300 / (visits + 1 + context_.rng.unit()));
      }
      double weight = exploration() * parent_factor<Plan::is_guided>(availability);
      // Noise, or secret movers would choose in lockstep and each learn to answer the other.
      if constexpr (Plan::is_secret) weight *= 0.75 + 0.5 * context_.rng.unit();
      highest.consider(index, PlainBound<Reward>{context_.range(side), weight}(edge));
    });
    return is_complete ? highest.index() : node.size;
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

  [[RIPOSTE_NOINLINE]] void play_random(Cursor<Plan>& cursor, Player mover) {
    const MoveOf<G> move = drawn_move(game(), state(), mover, context_.rng);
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
  /// One for each root.
  std::vector<Cursor<Plan>> cursors_;
  Path<Plan>* path_ = nullptr;
  ProofWalk<Plan> proof_walk_;
  Verdict<Reward> verdict_;
  int depth_ = 0;
  /// Whether the last edge was new, and another descent had taken it already.
  bool is_taken_ = false;
};

}  // namespace riposte::detail::mc
