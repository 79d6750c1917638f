#pragma once

#include <bit>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <riposte/core/key.hpp>
#include <riposte/engine/node.hpp>
#include <riposte/engine/table.hpp>

namespace riposte::detail {

/// One thread's use of the table: which entries may answer a search, and what a search leaves.
/// Ranks here are the root player's.
///
/// An estimate answers only a search of its own depth, and a proof any deeper one too. That is
/// what makes the engine's value the textbook's, whatever the table has seen.
template <class Judge>
class Memory {
  using G = typename Judge::Game;
  using Ranks = typename Judge::Ranks;
  using Rank = typename Judge::Rank;

 public:
  /// The table's word on one state.
  struct Recall {
    std::uint64_t key;
    Entry entry;
  };

  /// The salt keeps apart the entries of different players and opponent models.
  Memory(Table& table, const Judge& judge)
      : table_(table),
        salt_(Rng(judge.player(), (judge.is_uniform() ? 2U : 0U) + (Judge::averages ? 1U : 0U))()) {
  }

  [[nodiscard]] std::uint64_t key(const G& game, const StateOf<G>& state, Place place) const {
    if constexpr (KeyedGame<G>) {
      return place.name != 0 ? place.name : mix(position_key(game, state)) ^ salt_;
    } else {
      return place.name;
    }
  }

  void prefetch(std::uint64_t key) const { table_.prefetch(key); }

  /// A position's own key holds its deepest search. Where lines of different lengths meet, each
  /// shallower search has a key of its own, or they would keep evicting each other.
  [[nodiscard, gnu::always_inline]] Recall recall(std::uint64_t key, Place place) const {
    const Entry deepest = table_.find(key);
    if (deepest.depth <= place.depth) [[likely]] {
      return {key, deepest};
    }
    const std::uint64_t shallow_key = mix(key + static_cast<std::uint64_t>(place.depth));
    Entry shallow = table_.find(shallow_key);
    if (shallow.hint == Entry::no_hint) shallow.hint = deepest.hint;
    return {shallow_key, shallow};
  }

  /// The finding that makes a search of `window` needless, if `entry` holds one.
  [[nodiscard, gnu::always_inline]] static std::optional<Finding<Rank>> answer(
      const Entry& entry, Place place, Window<Rank> window) {
    if (entry.proven ? entry.depth > place.depth : entry.depth != place.depth) return {};
    // The entry may come from a path on which nothing repeated, so it proves nothing here.
    if (HasRepetition<G> && place.depth == bottomless) return {};
    const Rank rank = Ranks::join(entry.ordinal, Ranks::delayed(entry.urgency, place.ply));
    const unsigned needed = bound_of(rank, window);
    if ((entry.bound & needed) != needed) return {};
    return Finding<Rank>{rank, entry.proven && !HasRepetition<G> ? 0 : Doubt::horizon};
  }

  [[gnu::always_inline]] void remember(std::uint64_t key, Place place, Window<Rank> window,
                                       Finding<Rank> found, unsigned hint, std::uint64_t work) {
    added_ += table_.store(
        key, {.ordinal = Ranks::ordinal_of(found.rank),
              .urgency = Ranks::delayed(Ranks::urgency_of(found.rank), -place.ply),
              .depth = place.depth,
              .bound = (found.doubt & Doubt::path) != 0 ? 0 : bound_of(found.rank, window),
              .proven = found.doubt == 0,
              .work = static_cast<unsigned>(std::bit_width(work | 1U)),
              .hint = hint});
  }

  /// Lets the table grow to fit what this thread has added.
  void make_room(Seconds time_left) {
    table_.grow(std::exchange(added_, 0), time_left < std::chrono::milliseconds{20});
  }

 private:
  [[nodiscard]] static unsigned bound_of(Rank rank, Window<Rank> window) {
    return (rank > window.alpha ? Entry::at_least : 0) | (rank < window.beta ? Entry::at_most : 0);
  }

  Table& table_;
  std::uint64_t salt_;
  std::size_t added_ = 0;
};

}  // namespace riposte::detail
