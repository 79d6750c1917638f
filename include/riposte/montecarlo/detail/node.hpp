#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <type_traits>

#include <riposte/core/detail/config.hpp>
#include <riposte/core/types.hpp>
#include <riposte/montecarlo/detail/ratings.hpp>
#include <riposte/montecarlo/detail/spin_lock.hpp>

// The parts of a tree. Pointers are padded to eight bytes, so that a memory cap holds as many
// nodes on 32 bits.
namespace riposte::detail::mc {

/// How much the solver knows about a state.
enum class Proof : std::uint8_t {
  none,
  /// The result is forced, but a player who wins on the way may have a still better win.
  forced,
  /// The value is known, but a win on the way may come sooner.
  exact_value,
  exact
};

/// A finished game, for proofs to refer to. It never changes.
template <class Reward>
struct Terminal {
  /// One for each player.
  alignas(8) const Reward* rewards;
  /// Its depth in the tree.
  alignas(8) int ply;
  std::optional<Player> winner;

  [[nodiscard]] bool is_like(const Terminal& other, std::size_t players) const {
    return ply == other.ply && winner == other.winner &&
           std::equal(rewards, rewards + players, other.rewards);
  }
};

/// The highest of a verdict's `win_bounds`.
inline constexpr std::uint8_t no_win = std::numeric_limits<std::uint8_t>::max();

/// What the solver knows. A node derives it from its edges, and an edge copies it from its node.
template <class Reward>
struct Verdict {
  /// With a proof: the finished game that best play leads to.
  alignas(8) const Terminal<Reward>* terminal = nullptr;
  alignas(8) Proof proof = Proof::none;
  /// With a proof: whether its winner is sure of at least that result.
  bool is_guaranteed = false;
  /// Lower bounds on the distance to a top win, as the `Solver` defines them.
  std::array<std::uint8_t, 2> win_bounds{};

  [[nodiscard]] bool is_solved() const { return proof != Proof::none; }

  /// Whether a longer search cannot take the result from its winner.
  [[nodiscard]] bool is_sure() const {
    return proof == Proof::exact || (is_solved() && is_guaranteed);
  }
};

// What edges and nodes hold beside their visits.

struct Nothing {};

/// Where a predictor guides the search.
struct Prior {
  float prior = 1;
};

/// What the player to move has known at a node of a tree over samples.
struct ViewsSeen {
  /// Tells this node's information sets from those of others. 0 until a view is seen.
  alignas(8) std::uint64_t name = 0;
  std::uint64_t first_view = 0;
  bool has_other_views = false;
};

template <bool Guided, bool Hidden>
struct PlainHints {
  using OfEdge = std::conditional_t<Guided, Prior, Nothing>;
  using OfNode = std::conditional_t<Hidden, ViewsSeen, Nothing>;
};

/// Where playouts start from a known state.
struct PlayoutHints {
  using OfEdge = Nothing;
  struct OfNode {
    /// Null at a chance node.
    alignas(8) Ratings* ratings = nullptr;
    /// That of the range of rewards by which they were rated.
    alignas(8) double range_width = 0;
    /// The highest estimate of the edges.
    float best_estimate = 0;
    /// This state's estimates for its chooser and for the one before, added up: what they share.
    float estimate_stake = 0;
  };
};

template <class Label, class Reward, class Hints>
struct Node;

/// A move or an observation, with the statistics of the iterations that took it.
template <class Label, class Reward, class Hints>
struct Edge : Verdict<Reward> {
  explicit Edge(const Label& leading) : label(leading) {}  // NOLINT(modernize-pass-by-value)

  std::uint32_t visits = 0;
  /// The mean reward of the side that chooses it.
  alignas(8) Reward mean = 0;
  /// Null until the state that it leads to is expanded.
  alignas(8) Node<Label, Reward, Hints>* node = nullptr;
  /// The factor of the exploration bonus that depends on this edge alone. It changes far less
  /// often than it is read.
  alignas(8) float bonus_factor = 0;
  [[RIPOSTE_NO_UNIQUE_ADDRESS]] typename Hints::OfEdge hints{};
  /// One for each iteration that is to take it and is not yet backed up.
  std::uint16_t virtual_losses = 0;
  Label label;
};

/// An expanded state. Its lock guards it and its edges, but for their labels, which never change.
template <class Label, class Reward, class Hints>
struct Node : Verdict<Reward> {
  using Edge = mc::Edge<Label, Reward, Hints>;
  static constexpr std::size_t most_edges = std::numeric_limits<std::uint16_t>::max();

  std::uint32_t visits = 0;
  /// Side by side, so that choosing among them reads consecutive memory.
  alignas(8) Edge* edges = nullptr;
  /// Its name in the `NodeTable`, or 0.
  alignas(8) std::uint64_t key = 0;
  /// The mean reward of the side that chose to come here, by any edge.
  Reward mean = 0;
  [[RIPOSTE_NO_UNIQUE_ADDRESS]] typename Hints::OfNode hints{};
  /// With a proof: the side that chooses here.
  Player chooser = chance;
  std::uint16_t size = 0;
  /// With a proof: the edge that it follows.
  std::uint16_t proof_edge = 0;
  SpinLock lock;
  /// Whether its edges are added one by one, as outcomes and sampled moves are.
  bool is_incremental = false;
  /// Whether every successor has been looked at, so that the estimates are set.
  bool is_inspected = false;
  /// Whether an edge was short of the visits that it is owed, when that was last checked.
  bool is_in_debt = false;

  [[nodiscard]] Edge* begin() const { return edges; }
  [[nodiscard]] Edge* end() const { return edges + size; }
  [[nodiscard]] Rating rating(std::size_t index) const { return {hints.ratings, index}; }
  [[nodiscard]] std::span<Ratings> ratings() const {
    return {hints.ratings, Ratings::needed_for(size)};
  }
  [[nodiscard]] std::size_t index_of(const Edge& edge) const {
    return static_cast<std::size_t>(&edge - edges);
  }
};

}  // namespace riposte::detail::mc
