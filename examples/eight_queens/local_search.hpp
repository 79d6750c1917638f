#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "eight_queens/board.hpp"

namespace eight_queens {

/// The boards that a search held at one time.
struct Stage {
  int time = 0;
  Boards boards;

  [[nodiscard]] Board best() const { return std::ranges::min(boards); }
};

struct Run {
  std::vector<Stage> stages;
  /// Boards whose attacks were counted.
  std::size_t evaluated = 0;

  [[nodiscard]] Board end() const { return stages.back().best(); }
};

[[nodiscard]] inline Run starting_from(const Boards& boards) {
  return {{{0, boards}}, boards.size()};
}

/// Keeps the best different boards among the neighbours of all its boards, as many as it started
/// with, for as long as the best of them improves.
[[nodiscard]] inline Run beam_search(const Boards& starts) {
  Run run = starting_from(starts);
  for (int time = 1; !run.end().solved(); ++time) {
    Boards pool;
    for (const Board& board : run.stages.back().boards) {
      const Boards neighbours = board.neighbours();
      pool.insert(pool.end(), neighbours.begin(), neighbours.end());
    }
    run.evaluated += pool.size();
    Boards kept;
    while (kept.size() < starts.size() && !pool.empty()) {
      kept.push_back(std::ranges::min(pool));
      std::erase(pool, kept.back());
    }
    if (kept.front().attacks() >= run.end().attacks()) break;
    run.stages.push_back({time, std::move(kept)});
  }
  return run;
}

/// Steepest descent, which is a beam of one, from each start in turn until one is solved.
/// The time goes back to 0 at a restart.
[[nodiscard]] inline Run hill_climbing(const Boards& starts) {
  Run run;
  for (const Board& start : starts) {
    const Run climb = beam_search({start});
    run.stages.insert(run.stages.end(), climb.stages.begin(), climb.stages.end());
    run.evaluated += climb.evaluated;
    if (climb.end().solved()) break;
  }
  return run;
}

struct Schedule {
  double start;
  double cooling;
  int steps;

  [[nodiscard]] double temperature(int time) const { return start * std::pow(cooling, time); }

  /// The chance of taking a step that adds `rise` attacks.
  [[nodiscard]] double acceptance(int rise, int time) const {
    return rise <= 0 ? 1 : std::exp(-rise / temperature(time));
  }
};

/// Tries one random neighbour at each time. Only the steps that it takes become stages.
[[nodiscard]] inline Run simulated_annealing(Board board, const Schedule& schedule,
                                             riposte::Rng& rng) {
  Run run = starting_from({board});
  for (int time = 1; time <= schedule.steps && !board.solved(); ++time) {
    const Board next = board.random_neighbour(rng);
    ++run.evaluated;
    if (rng.unit() >= schedule.acceptance(next.attacks() - board.attacks(), time)) continue;
    board = next;
    run.stages.push_back({time, {board}});
  }
  return run;
}

struct Breeding {
  int generations;
  /// The chance that one of a child's queens is moved.
  double mutation;
};

/// Each parent is the best of three boards drawn at random. A child takes the columns left of a
/// random cut from one parent, and the rest from the other.
[[nodiscard]] inline Run genetic_algorithm(const Boards& founders, const Breeding& breeding,
                                           riposte::Rng& rng) {
  Run run = starting_from(founders);
  for (int time = 1; time <= breeding.generations && !run.end().solved(); ++time) {
    const Boards& parents = run.stages.back().boards;
    const auto anyone = [&] { return parents[rng.below(parents.size())]; };
    const auto parent = [&] { return std::min({anyone(), anyone(), anyone()}); };
    Boards children;
    while (children.size() < parents.size()) {
      Rows rows = parent().rows();
      const Board other = parent();
      std::copy_n(other.rows().begin(), 1 + rng.below(size - 1), rows.begin());
      const Board child(rows);
      children.push_back(rng.unit() < breeding.mutation ? child.random_neighbour(rng) : child);
    }
    run.evaluated += children.size();
    run.stages.push_back({time, std::move(children)});
  }
  return run;
}

}  // namespace eight_queens
