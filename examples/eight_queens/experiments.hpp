#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "eight_queens/local_search.hpp"

namespace eight_queens {

struct Method {
  std::string_view name;
  Run (*run)(riposte::Rng&);
};

inline constexpr std::array<Method, 7> methods{{
    {"hill climbing", [](riposte::Rng& rng) { return hill_climbing(random_boards(1, rng)); }},
    {"hill climbing, 1 restart",
     [](riposte::Rng& rng) { return hill_climbing(random_boards(2, rng)); }},
    {"hill climbing, 19 restarts",
     [](riposte::Rng& rng) { return hill_climbing(random_boards(20, rng)); }},
    {"local beam of 2", [](riposte::Rng& rng) { return beam_search(random_boards(2, rng)); }},
    {"local beam of 20", [](riposte::Rng& rng) { return beam_search(random_boards(20, rng)); }},
    {"simulated annealing",
     [](riposte::Rng& rng) {
       return simulated_annealing(Board::random(rng),
                                  {.start = 0.5, .cooling = 0.9997, .steps = 5000}, rng);
     }},
    {"genetic algorithm",
     [](riposte::Rng& rng) {
       return genetic_algorithm(random_boards(50, rng), {.generations = 100, .mutation = 0.8}, rng);
     }},
}};

struct Record {
  double success_rate;
  double mean_evaluated;
};

/// Each trial is a stream of the seed, so every method starts from the same boards.
[[nodiscard]] inline Record measure(const Method& method, std::uint64_t trials,
                                    riposte::Seed seed) {
  double solved = 0;
  double evaluated = 0;
  for (std::uint64_t trial = 0; trial < trials; ++trial) {
    riposte::Rng rng(seed, trial);
    const Run run = method.run(rng);
    solved += run.end().solved() ? 1 : 0;
    evaluated += static_cast<double>(run.evaluated);
  }
  return {solved / static_cast<double>(trials), evaluated / static_cast<double>(trials)};
}

/// Two searches from the same two boards.
struct Contrast {
  Run climbing;
  Run beam;
};

/// Finds two boards from which a beam of two solves the puzzle, but neither climb does.
[[nodiscard]] inline Contrast find_contrast(riposte::Rng rng) {
  while (true) {
    const Boards starts = random_boards(2, rng);
    Contrast contrast{hill_climbing(starts), beam_search(starts)};
    if (contrast.beam.end().solved() && !contrast.climbing.end().solved()) return contrast;
  }
}

/// Cools fast enough for a whole run to be printed.
inline constexpr Schedule short_schedule{.start = 0.5, .cooling = 0.99, .steps = 100};

/// How many attacks the step to `stage` added.
[[nodiscard]] inline int rise(const Run& run, std::size_t stage) {
  return stage == 0 ? 0
                    : run.stages[stage].best().attacks() - run.stages[stage - 1].best().attacks();
}

/// Finds a short run on `short_schedule` that solves the puzzle by way of a worse board.
[[nodiscard]] inline Run find_annealing_run(riposte::Rng rng) {
  constexpr std::size_t most_stages = 12;
  while (true) {
    Run run = simulated_annealing(Board::random(rng), short_schedule, rng);
    if (!run.end().solved() || run.stages.size() > most_stages) continue;
    for (std::size_t stage = 0; stage < run.stages.size(); ++stage) {
      if (rise(run, stage) > 0) return run;
    }
  }
}

}  // namespace eight_queens
