#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>
#include <type_traits>
#include <utility>

#include <fmt/format.h>

#include <riposte/core/random_play.hpp>
#include <riposte/engine/engine.hpp>
#include <riposte/tools/match.hpp>

#include "hobby_engine.hpp"

// Matches that measure playing strength.
namespace bench {

/// A game, and how its matches begin.
template <riposte::GameConcept G>
struct Arena {
  std::string name;
  G game{};
  riposte::StateOf<G> start{};
  /// Random moves before the players take over. Dice vary a game without any.
  int opening_moves = 0;
  /// An opening is drawn again if a short search finds a larger lead, since both sides would win
  /// it in turn.
  int most_lead = 0;
  HobbyMargins<G> margins{};
};

/// What a player may spend on a move.
struct Allowance {
  std::int64_t nodes = riposte::unlimited;
  riposte::Seconds time = riposte::no_time_limit;
  std::int64_t threads = 1;
};

/// Makes an engine for each game and seat. `limits` supplies all but the nodes and the time.
template <riposte::GameConcept G>
auto engine_player(const Arena<G>& arena, Allowance allowance, riposte::EngineLimits limits = {},
                   riposte::detail::engine::Heuristics heuristics = {}) {
  limits.nodes = allowance.nodes;
  limits.time = allowance.time;
  return [game = arena.game, threads = allowance.threads, limits, heuristics](riposte::Player) {
    riposte::Engine<G> fresh{game, {.threads = threads}};
    riposte::detail::engine::Switchboard::of(fresh) = heuristics;
    return [engine = std::move(fresh), limits](const riposte::StateOf<G>& state) mutable {
      return engine.search(state, limits);
    };
  };
}

template <HobbyGame G>
auto hobby_player(const Arena<G>& arena, Allowance allowance) {
  return [arena, allowance](riposte::Player) {
    return [engine = HobbyEngine<G>(arena.game, arena.margins),
            allowance](const riposte::StateOf<G>& state) mutable {
      return engine.search(state, {allowance.nodes, allowance.time});
    };
  };
}

template <riposte::GameConcept G>
bool is_fair(const Arena<G>& arena, const riposte::StateOf<G>& opening) {
  if (arena.game.is_over(opening)) return false;
  if constexpr (HobbyGame<G>) {
    HobbyEngine<G> judge(arena.game, arena.margins, 10);
    return std::abs(judge.search(opening, {.nodes = 2000}).value) <= arena.most_lead;
  }
  return true;
}

template <riposte::GameConcept G>
riposte::StateOf<G> random_opening(const Arena<G>& arena, riposte::Rng& rng) {
  for (int attempt = 0; attempt < 10'000; ++attempt) {
    riposte::StateOf<G> state = arena.start;
    for (int move = 0; move < arena.opening_moves && !arena.game.is_over(state); ++move)
      riposte::play(arena.game, state, riposte::random_move(arena.game, state, rng));
    if (is_fair(arena, state)) return state;
  }
  throw riposte::Error("no opening of " + arena.name + " is within its `most_lead`");
}

/// Plays each random opening once from every seat. A side is `{name, player factory}`.
template <riposte::GameConcept G>
riposte::MatchSummary play_openings(const Arena<G>& arena,
                                    const std::type_identity_t<riposte::Contestant<G>>& a,
                                    const std::type_identity_t<riposte::Contestant<G>>& b,
                                    const riposte::MatchOptions& options) {
  const auto deal = [&](riposte::Rng& rng) { return random_opening(arena, rng); };
  return riposte::MatchSummary(riposte::play_match(arena.game, deal, a, b, options));
}

/// A's lead with its 95% interval, and the time that each side really took.
inline std::string summary_text(const riposte::MatchSummary& summary) {
  const riposte::Estimate elo = summary.elo();
  return fmt::format("{:+.0f} Elo ({:+.0f} to {:+.0f}); +{} ={} -{}; {:.2f} and {:.2f} ms a move",
                     elo.value, elo.lower, elo.upper, summary.wins(),
                     summary.draws() + summary.unfinished(), summary.losses(),
                     summary.effort()[0].ms_per_move(), summary.effort()[1].ms_per_move());
}

}  // namespace bench
