#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <riposte/core/limits.hpp>
#include <riposte/core/random_play.hpp>
#include <riposte/game.hpp>

// The baseline for Monte Carlo strength: the search that a specialist in Hex or Go would write by
// hand. It shares no code with the library's trees, and draws random moves as quickly as they do.
namespace bench {

/// For two players and no luck, where every game ends and a move is a cell of the board.
template <class G>
concept RaveGame = riposte::GameConcept<G> && sizeof(riposte::MoveOf<G>) == 1 &&
                   !riposte::ChanceGame<G> && !riposte::HiddenGame<G> && !riposte::HasPlayers<G>;

struct RaveLimits {
  std::int64_t iterations = riposte::unlimited;
  riposte::Seconds time = riposte::no_time_limit;
  riposte::Clock clock = riposte::steady_time;
};

/// MC-RAVE on wins, draws and losses: Silver's schedule with a bias of 1/3000, no exploration term,
/// and children after two visits.
template <RaveGame G>
class Rave {
 public:
  using State = riposte::StateOf<G>;
  using Move = riposte::MoveOf<G>;

  explicit Rave(G game) : game_(std::move(game)) {}

  /// The most visited move. `root` must not be over. Only memory is kept for the next search.
  Move search(const State& root, const RaveLimits& limits, riposte::Rng& rng) {
    const riposte::Seconds deadline = limits.clock() + limits.time;
    nodes_.assign(1, {});
    expand(0, root);
    for (std::int64_t done = 0; done < limits.iterations; ++done) {
      if (done % 32 == 31 && limits.clock() >= deadline) break;
      iterate(root, rng);
    }
    return std::ranges::max(children(0), {}, &Node::visits).move;
  }

 private:
  static constexpr float bias = 1.0F / 3000;

  /// The points are those of the player who makes `move`.
  struct Node {
    float visits = 0;
    float points = 0;
    /// All moves as first. One win to start with gets every move tried.
    float amaf_visits = 1;
    float amaf_points = 1;
    std::uint32_t first_child = 0;
    std::uint16_t child_count = 0;
    Move move{};

    /// The two means, weighted by `visits * (1 + bias * amaf_visits)` and by `amaf_visits`.
    [[nodiscard]] float value() const {
      const float trust = 1 + bias * amaf_visits;
      return (trust * points + amaf_points) / (trust * visits + amaf_visits);
    }
  };

  struct Step {
    std::size_t parent;
    std::size_t child;
    std::size_t mover;
  };

  std::span<Node> children(std::size_t node) {
    return std::span(nodes_).subspan(nodes_[node].first_child, nodes_[node].child_count);
  }

  void expand(std::size_t node, const State& state) {
    const std::size_t first = nodes_.size();
    for (const Move move : game_.moves(state)) nodes_.push_back({.move = move});
    nodes_[node].first_child = static_cast<std::uint32_t>(first);
    nodes_[node].child_count = static_cast<std::uint16_t>(nodes_.size() - first);
  }

  std::size_t best_child(std::size_t node) {
    const Node* best = nullptr;
    float best_value = -1;
    for (const Node& child : children(node)) {
      if (const float value = child.value(); value > best_value) {
        best = &child;
        best_value = value;
      }
    }
    return static_cast<std::size_t>(best - nodes_.data());
  }

  void iterate(State state, riposte::Rng& rng) {
    std::array<std::array<std::uint8_t, 256>, 2> played{};
    const auto mover = [&] { return static_cast<std::size_t>(game_.to_move(state)); };
    path_.clear();
    for (std::size_t node = 0; !game_.is_over(state);) {
      if (nodes_[node].child_count == 0) {
        if (nodes_[node].visits < 2) break;
        expand(node, state);
      }
      path_.push_back({node, best_child(node), mover()});
      node = path_.back().child;
      riposte::play(game_, state, nodes_[node].move);
    }
    while (!game_.is_over(state)) {
      const Move move = riposte::random_move(game_, state, rng);
      played[mover()][code(move)] = 1;
      riposte::play(game_, state, move);
    }
    const auto score = game_.score(state, 0);
    const float first_players = score == 0 ? 0.5F : static_cast<float>(score > 0);
    for (auto step = path_.rbegin(); step != path_.rend(); ++step) {
      const float points = step->mover == 0 ? first_players : 1 - first_players;
      Node& chosen = nodes_[step->child];
      chosen.visits += 1;
      chosen.points += points;
      played[step->mover][code(chosen.move)] = 1;
      for (Node& sibling : children(step->parent)) {
        const float counts = played[step->mover][code(sibling.move)];
        sibling.amaf_visits += counts;
        sibling.amaf_points += counts * points;
      }
    }
  }

  static std::uint8_t code(Move move) { return std::bit_cast<std::uint8_t>(move); }

  G game_;
  std::vector<Node> nodes_;
  std::vector<Step> path_;
};

}  // namespace bench
