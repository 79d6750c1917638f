#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "crazy_eights/game.hpp"
#include "crazy_eights/strong/strong.hpp"

namespace crazy_eights {

/// A computer player. Its answer depends only on the position and the seed. The game must not be
/// over, and a view must be that of the player to move.
struct Computer {
  std::string_view name;
  Move (*move)(const View&, riposte::Seed);
  Move (*move_perfect_knowledge)(const State&, riposte::Seed);
  /// What a hint assumes of this player.
  Manner manner;
};

/// The default comes first.
[[nodiscard]] std::vector<std::string> computer_names();

/// In any letter case. Throws if there is no such player.
[[nodiscard]] const Computer& computer_named(std::string_view name);

}  // namespace crazy_eights
