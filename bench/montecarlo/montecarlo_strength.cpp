// Matches between the Monte Carlo searches, `best_move` and the RAVE baseline. against_release.sh
// builds this file for any one game, with an earlier version's searches as a further player.

#include <chrono>
#include <concepts>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include <fmt/format.h>

#include <riposte/engine/best_move.hpp>
#include <riposte/montecarlo/ismcts.hpp>
#include <riposte/montecarlo/mcts.hpp>

#ifdef WITH_RELEASE
#include <released/montecarlo/ismcts.hpp>
#include <released/montecarlo/mcts.hpp>
#endif

#include "common/command_line.hpp"
#include "common/match_command.hpp"
#include "montecarlo/playout_arenas.hpp"
#include "montecarlo/rave.hpp"

// Each game adds seconds of compile time, so the others are left to the script.
#ifndef ARENAS
#define ARENAS bench::hex_arena(), bench::othello_arena(), bench::whist_arena()
#endif

namespace {

using riposte::Rng;

riposte::Seconds thread_cpu_time() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::seconds{now.tv_sec} + std::chrono::nanoseconds{now.tv_nsec};
}

/// A limit of 0 is none.
struct Side {
  std::string player;
  std::int64_t milliseconds = 0;
  std::int64_t iterations = 0;
  std::int64_t threads = 1;
  riposte::Clock clock = riposte::steady_time;

  [[nodiscard]] riposte::Seconds time() const {
    return milliseconds > 0 ? std::chrono::milliseconds{milliseconds} : riposte::no_time_limit;
  }

  [[nodiscard]] std::int64_t most_iterations() const {
    return iterations > 0 ? iterations : riposte::unlimited;
  }

  template <class Options = riposte::MonteCarloOptions>
  [[nodiscard]] Options options(Rng& rng) const {
    return {.iterations = most_iterations(),
            .seed = rng(),
            .time = time(),
            .threads = threads,
            .clock = clock};
  }

  [[nodiscard]] std::string text() const {
    const std::string limit = iterations > 0 ? fmt::format("{} iterations", iterations)
                                             : fmt::format("{} ms", milliseconds);
    return fmt::format("{} ({}{})", player, limit,
                       threads > 1 ? fmt::format(" on {} threads", threads) : "");
  }
};

template <riposte::GameConcept G>
riposte::Contestant<G> contestant(const G& game, const Side& side) {
  using Sight = riposte::SightOf<G>;
  if (side.player == "mcts") {
    return {side.text(), [=](const Sight& sight, Rng& rng) {
              if constexpr (riposte::HiddenGame<G>) {
                return riposte::ismcts(game, sight, side.options(rng));
              } else {
                return riposte::mcts(game, sight, side.options(rng));
              }
            }};
  }
#ifdef WITH_RELEASE
  if (side.player == "released") {
    return {side.text(), [=](const Sight& sight, Rng& rng) {
              const auto options = side.options<released::MonteCarloOptions>(rng);
              if constexpr (riposte::HiddenGame<G>) {
                return released::ismcts(game, sight, options);
              } else {
                return released::mcts(game, sight, options);
              }
            }};
  }
#endif
  if constexpr (bench::RaveGame<G>) {
    if (side.player == "rave" && side.threads == 1) {
      return {side.text(), [side, rave = bench::Rave(game)](const Sight& state, Rng& rng) mutable {
                return rave.search(state, {side.most_iterations(), side.time(), side.clock}, rng);
              }};
    }
  }
  // strength_bench measures the engine in the games that have an estimate.
  if constexpr (std::same_as<G, models::Hex<8>> || std::same_as<G, models::Ultimate>) {
    if (side.player == "best_move" && side.threads == 1 && side.iterations == 0) {
      return {side.text(), [=](const Sight& state) {
                return riposte::best_move(game, state, {.time = side.time(), .clock = side.clock});
              }};
    }
  }
  throw std::runtime_error(side.text() + " cannot play this game in this build");
}

template <riposte::GameConcept G>
riposte::MatchRecord play(const bench::Arena<G>& arena, const Side& a, const Side& b,
                          const riposte::MatchOptions& options) {
  const auto deal = [&](Rng& rng) {
    if constexpr (riposte::HiddenGame<G>) {
      return arena.game.deal(rng);
    } else {
      return bench::random_opening(arena, rng);
    }
  };
  return riposte::play_match(arena.game, deal, contestant(arena.game, a), contestant(arena.game, b),
                             options);
}

int run(examples::Arguments arguments) {
  const std::tuple arenas{ARENAS};
  const auto names =
      std::apply([](const auto&... arena) { return std::vector{arena.name...}; }, arenas);
  const std::vector<std::string> players{"mcts", "rave", "best_move", "released"};

  std::string game = names.front();
  Side a{"mcts"};
  Side b{"rave"};
  std::int64_t milliseconds = 3;
  std::int64_t iterations = 0;
  std::int64_t seed = 0;
  bool cpu_clock = false;
  constexpr std::int64_t any = examples::any_number;
  examples::CommandLine command_line(
      "montecarlo_strength [OPTIONS]  play A against B, on each opening from both seats");
  command_line.choice("game", game, names, "the game")
      .choice("player", a.player, players, "side A; in a hidden game, mcts is ismcts")
      .choice("against", b.player, players, "side B")
      .number("ms", milliseconds, 1, any, "milliseconds a move")
      .number("iterations", iterations, 0, any, "iterations a move, in place of a time")
      .number("a-ms", a.milliseconds, 0, any, "milliseconds a move for A alone")
      .number("b-ms", b.milliseconds, 0, any, "milliseconds a move for B alone")
      .number("a-threads", a.threads, 1, riposte::max_threads, "threads for A")
      .number("b-threads", b.threads, 1, riposte::max_threads, "threads for B")
      .flag("cpu-clock", cpu_clock, "count a search's own processor time, on a busy machine")
      .number("seed", seed, 0, any, "chooses the openings, the deals and the dice");
  const examples::MatchCommand match(command_line, 200);
  if (!command_line.parse(arguments)) return EXIT_SUCCESS;
  if (match.merges()) {
    match.merge({});
    return EXIT_SUCCESS;
  }

  for (Side* side : {&a, &b}) {
    if (side->milliseconds == 0) side->iterations = iterations;
    if (side->milliseconds == 0 && iterations == 0) side->milliseconds = milliseconds;
    if (cpu_clock && side->threads > 1) throw std::runtime_error("--cpu-clock needs one thread");
    if (cpu_clock) side->clock = thread_cpu_time;
  }
  const auto play_if_named = [&](const auto& arena) {
    if (arena.name != game) return;
    match.report(play(arena, a, b, match.options({.seed = seed, .setting = game})));
  };
  std::apply([&](const auto&... arena) { (play_if_named(arena), ...); }, arenas);
  return EXIT_SUCCESS;
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run_program("montecarlo_strength", argc, argv, run);
}
