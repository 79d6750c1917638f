#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include <fmt/format.h>

#include "arenas.hpp"
#include "common/command_line.hpp"
#include "common/streams.hpp"
#include "heuristic_test.hpp"

namespace {

/// A limit of 0 is none.
struct Side {
  std::string player;
  std::int64_t nodes = 0;
  std::int64_t milliseconds = 0;
  std::int64_t threads = 1;

  [[nodiscard]] bool is_limited() const { return nodes > 0 || milliseconds > 0; }

  [[nodiscard]] bench::Allowance allowance() const {
    bench::Allowance allowed{.threads = threads};
    if (nodes > 0) allowed.nodes = nodes;
    if (milliseconds > 0) allowed.time = std::chrono::milliseconds{milliseconds};
    return allowed;
  }

  [[nodiscard]] std::string text() const {
    std::string words = player;
    if (nodes > 0) words += fmt::format(", {} nodes", nodes);
    if (milliseconds > 0) words += fmt::format(", {} ms", milliseconds);
    if (threads > 1) words += fmt::format(", {} threads", threads);
    return words;
  }
};

template <riposte::GameConcept G>
riposte::Contestant<G> contestant(const bench::Arena<G>& arena, const Side& side) {
  if (side.player != "hobby") {
    riposte::EngineLimits limits;
    if (side.player == "exact") limits.selective = false;
    return {side.text(), bench::engine_player(arena, side.allowance(), limits)};
  }
  if (side.threads > 1) throw std::runtime_error("the hobby engine has only one thread");
  if constexpr (bench::HobbyGame<G>) {
    return {side.text(), bench::hobby_player(arena, side.allowance())};
  } else {
    throw std::runtime_error("the hobby engine cannot play " + arena.name +
                             "; try --against exact");
  }
}

int run(examples::Arguments arguments) {
  const std::tuple arenas{bench::chess_arena(),        bench::othello_arena(),
                          bench::kalah_arena(),        bench::connect_four_arena(),
                          bench::breakthrough_arena(), bench::ataxx_arena(),
                          bench::ludo_arena(),         bench::pig_arena()};
  const auto for_each_arena = [&](const auto& visit) {
    std::apply([&](const auto&... arena) { (visit(arena), ...); }, arenas);
  };
  std::vector<std::string> names;
  for_each_arena([&](const auto& arena) { names.push_back(arena.name); });
  const std::vector<std::string> players{"engine", "exact", "hobby"};
  std::vector<std::string> heuristics{"none"};
  for (const auto& heuristic : bench::heuristics) heuristics.emplace_back(heuristic.name);

  std::string tested = "none";
  std::string game = "chess";
  Side a{"engine"};
  Side b{"hobby"};
  Side both;
  std::int64_t games = 200;
  std::int64_t seed = 0;
  std::int64_t at_once = 1;
  constexpr std::int64_t any = examples::any_number;
  examples::CommandLine command_line(
      "strength_bench [OPTIONS]  play A against B, and print A's lead with its 95% interval");
  command_line.choice("game", game, names, "the game")
      .choice("player", a.player, players, "side A; exact is the engine with .selective = false")
      .choice("against", b.player, players, "side B")
      .choice("test", tested, heuristics, "instead, test this heuristic on the games to tune on")
      .number("nodes", both.nodes, 0, any, "nodes a move, for a side with no limit of its own")
      .number("ms", both.milliseconds, 0, any, "milliseconds a move, likewise; 5 if none is given")
      .number("a-nodes", a.nodes, 0, any, "nodes a move for A")
      .number("a-ms", a.milliseconds, 0, any, "milliseconds a move for A")
      .number("a-threads", a.threads, 1, riposte::max_threads, "threads for A")
      .number("b-nodes", b.nodes, 0, any, "nodes a move for B")
      .number("b-ms", b.milliseconds, 0, any, "milliseconds a move for B")
      .number("b-threads", b.threads, 1, riposte::max_threads, "threads for B")
      .number("games", games, 1, riposte::max_match_games, "games to play")
      .number("seed", seed, 0, any, "chooses the openings and the dice")
      .number("at-once", at_once, 1, riposte::max_threads, "games to play at the same time");
  if (!command_line.parse(arguments)) return EXIT_SUCCESS;

  if (!both.is_limited()) both.milliseconds = 5;
  for (Side* side : {&a, &b}) {
    if (side->is_limited()) continue;
    side->nodes = both.nodes;
    side->milliseconds = both.milliseconds;
  }
  for (const auto& heuristic : bench::heuristics) {
    if (heuristic.name != tested) continue;
    examples::print("{}: {}\n", tested,
                    bench::test_heuristic(heuristic, a.allowance(), games, seed));
    return EXIT_SUCCESS;
  }
  for_each_arena([&](const auto& arena) {
    if (arena.name != game) return;
    const auto summary = bench::play_openings(arena, contestant(arena, a), contestant(arena, b),
                                              {.games = games, .seed = seed, .threads = at_once});
    examples::print("{}: {} against {}: {}\n", game, a.text(), b.text(),
                    bench::summary_text(summary));
  });
  return EXIT_SUCCESS;
}

}  // namespace

int main(int argc, char** argv) { return examples::run_program("strength_bench", argc, argv, run); }
