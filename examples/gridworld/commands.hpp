#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "common/match_command.hpp"
#include "gridworld/agent.hpp"

// What the driver can be asked to do. Each prints to standard output.
namespace gridworld {

struct Session {
  Method method{};
  std::uint64_t seed = 1;
  /// Whether the program picked the seed, which is then printed.
  bool announces_seed = false;
  std::int64_t steps = riposte::unlimited;
};

/// Plays one game. `pause` follows each board; if it is negative, none is drawn.
void watch_game(const Game& game, const Session& session, std::chrono::milliseconds pause);

/// Plays games on consecutive seeds. `setting` describes them in the summary.
void play_games(const Game& game, const Session& session, const examples::MatchCommand& match,
                std::string setting);

/// The first decision of each depth-limited search, at each depth up to the method's.
void compare_searches(const Game& game, const Method& method, bool csv);

/// Writes the tree of the first decision for Graphviz.
void write_tree(const Game& game, const Method& method, const std::string& path);

}  // namespace gridworld
