#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>

#include <fmt/format.h>

#include "arenas.hpp"

// The test that a heuristic of the selective search has to win.
namespace bench {

using riposte::detail::engine::Heuristics;

struct Heuristic {
  std::string_view name;
  bool Heuristics::* is_on;
  /// Of the games to tune on, only chess has the members that it needs.
  bool needs_chess = false;
};

inline constexpr std::array<Heuristic, 9> heuristics{{
    {"deeper_entries", &Heuristics::deeper_entries},
    {"unfinished_depth", &Heuristics::unfinished_depth},
    {"aspiration", &Heuristics::aspiration},
    {"reductions", &Heuristics::reductions},
    {"continuation_history", &Heuristics::continuation_history},
    {"late_move_pruning", &Heuristics::late_move_pruning},
    {"reverse_futility", &Heuristics::reverse_futility},
    {"futility", &Heuristics::futility, true},
    {"null_move", &Heuristics::null_move, true},
}};

/// Plays the engine against itself without `heuristic`, one opening of each game in turn, until a
/// sequential test decides between 0 and 15 Elo or `most_games` are played.
inline std::string test_heuristic(const Heuristic& heuristic, Allowance allowance,
                                  std::int64_t most_games, std::int64_t seed) {
  constexpr riposte::Sprt sprt{.elo0 = 0, .elo1 = 15};
  Heuristics without;
  without.*heuristic.is_on = false;
  riposte::MatchSummary total({});
  const auto play_pair = [&](const auto& arena) {
    const auto deal = [&](riposte::Rng& rng) { return random_opening(arena, rng); };
    const auto pair =
        riposte::play_match(arena.game, deal, {"with", engine_player(arena, allowance)},
                            {"without", engine_player(arena, allowance, {}, without)},
                            {.games = 2, .seed = (seed << 32U) + total.games()});
    for (riposte::GameRecord game : pair.games) {
      game.index = total.games();
      total.add(game);
    }
  };
  const std::tuple others{othello_arena(), kalah_arena(), connect_four_arena()};
  while (total.games() < most_games && total.test(sprt).verdict == riposte::Verdict::undecided) {
    play_pair(chess_arena());
    if (heuristic.needs_chess) continue;
    std::apply([&](const auto&... arena) { (play_pair(arena), ...); }, others);
  }
  constexpr std::array verdicts{"undecided", "failed", "passed"};
  return fmt::format("{}; {}", verdicts.at(static_cast<std::size_t>(total.test(sprt).verdict)),
                     summary_text(total));
}

}  // namespace bench
