#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <ranges>

#include <riposte/core/random.hpp>
#include <riposte/core/types.hpp>

namespace games {

/// A game without chance, drawn from a seed: one to four players, with or without teams, turns in
/// any order, and few scores, so that wins of equal size and different length are common.
class ProofGame {
 public:
  using State = int;
  using Move = int;

  explicit ProofGame(std::uint64_t seed) : seed_(seed) {}

  /// Calls of `next`, by all games.
  static inline std::atomic<std::uint64_t> successors = 0;

  int players() const { return players_; }
  int team(riposte::Player p) const { return p % teams_; }
  int teams() const { return teams_; }
  bool is_zero_sum() const { return is_zero_sum_; }
  int size() const { return size_; }

  riposte::Player to_move(State s) const { return draw(s, 0, players_); }
  auto moves(State s) const { return std::views::iota(0, 1 + draw(s, 1, 3)); }
  State next(State s, Move m) const {
    successors.fetch_add(1, std::memory_order_relaxed);
    return s + 1 + draw(s, 10 + m, 5);
  }
  bool is_over(State s) const { return s >= size_ || (s > 0 && draw(s, 2, 8) == 0); }
  std::int64_t score(State s, riposte::Player p) const {
    const int points = draw(s, 20 + (is_zero_sum_ ? 0 : team(p)), 2 * most_ + 1) - most_;
    return origin_ + (is_zero_sum_ && team(p) == 1 ? -points : points);
  }

  /// Lines meet, so a tree becomes a graph, unless the game has repetitions.
  std::uint64_t key(State s) const { return static_cast<std::uint64_t>(s); }

 protected:
  int draw(State s, int purpose, int n) const {
    return riposte::Rng(seed_, static_cast<std::uint64_t>(s * 32 + purpose)).below(n);
  }
  riposte::Bounds<std::int64_t> bounds() const { return {origin_ - most_, origin_ + most_}; }

 private:
  std::uint64_t seed_;
  int players_ = std::max(1, draw(-1, 0, 9) / 2);
  int teams_ = players_ > 2 && draw(-1, 1, 2) == 0 ? 2 : players_;
  bool is_zero_sum_ = teams_ == 2 && draw(-1, 2, 4) > 0;
  int most_ = 1 + draw(-1, 3, 5) / 2;
  int size_ = 4 + draw(-1, 4, 20);
  /// Next to 2^60, a `double` cannot tell the scores apart.
  std::int64_t origin_ = std::int64_t{draw(-1, 5, 3) - 1} * (std::int64_t{1} << 60U);
};

struct BoundedProofGame : ProofGame {
  using ProofGame::ProofGame;
  riposte::Bounds<std::int64_t> score_bounds(State, riposte::Player) const { return bounds(); }
};

/// Some of its states count as repetitions.
struct RepeatingProofGame : BoundedProofGame {
  using BoundedProofGame::BoundedProofGame;
  bool is_repetition(State s) const { return draw(s, 3, 10) == 0; }
};

}  // namespace games
