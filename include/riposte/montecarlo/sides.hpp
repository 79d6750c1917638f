#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <riposte/core/rules.hpp>

namespace riposte::detail::mc {

/// For whose score each player moves. The root player's team moves for that player's, as in every
/// search. The others move for their own, or at random: for `chance`.
class Sides {
 public:
  template <GameConcept G>
  Sides(const G& game, Player root, Opponents opponents) : root_(root) {
    sides_.push_back(chance);
    for (Player player = 0; player < player_count(game); ++player) {
      const Player opponent = opponents == Opponents::uniform ? chance : player;
      sides_.push_back(same_team(game, player, root) ? root : opponent);
    }
  }

  [[nodiscard]] Player root() const { return root_; }
  [[nodiscard]] std::size_t players() const { return sides_.size() - 1; }

  [[nodiscard]] Player of(Player mover) const {
    const std::size_t index = static_cast<std::size_t>(mover) + 1;
    if (index >= sides_.size()) fail_on_mover(mover);
    return sides_[index];
  }

  /// Like `of`, but even a random player's moves have to be ranked when it is first to move.
  [[nodiscard]] Player at_root(Player mover) const {
    return of(mover) == chance ? mover : of(mover);
  }

  [[nodiscard]] bool plays_like(const Sides& other) const { return sides_ == other.sides_; }

 private:
  [[noreturn, gnu::cold, gnu::noinline]] void fail_on_mover(Player mover) const {
    throw Error("to_move() gave " + std::to_string(mover) + ", but players() is " +
                std::to_string(players()));
  }

  Player root_;
  /// Chance's first.
  std::vector<Player> sides_;
};

}  // namespace riposte::detail::mc
