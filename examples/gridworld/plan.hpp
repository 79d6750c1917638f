#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <unordered_map>
#include <utility>

#include "gridworld/cloud.hpp"
#include "gridworld/game.hpp"
#include "gridworld/novel.hpp"

namespace gridworld {

/// How often the agent has been in each cell since its last meal.
class Visits {
 public:
  void record(const State& state) {
    if (items_ != state.items.count()) *this = {};
    items_ = state.items.count();
    ++counts_[state.agent];
    ++total_;
  }

  [[nodiscard]] int total() const { return total_; }

  [[nodiscard]] int at(Cell cell) const {
    const auto found = counts_.find(cell);
    return found == counts_.end() ? 0 : found->second;
  }

 private:
  std::unordered_map<Cell, int> counts_;
  int total_ = 0;
  int items_ = 0;
};

/// The game as BEST searches it: the agent alone picks a path, and pays for the chance of being
/// caught on it. A trap can close 20 steps before it kills, and with no enemy's moves to branch on,
/// the engine sees that far.
class Planning {
 public:
  /// What a path has come to so far.
  struct Tally {
    int steps = 0;
    Action last = Action::stay;
    bool ate = false;
    double cost = 0;
    /// The price of a catch. It fades, since the agent will plan again before it gets there.
    double fear = 0;
    /// The price of a step without a meal. It fades, so that of two meals the sooner wins.
    double hunger = 30;
  };

  struct State {
    gridworld::State board;
    Cloud cloud;
    const Visits* visits;
    /// The most that NOVEL may give a path. It lets the engine drop one on its cost alone.
    double ceiling;
    Tally tally{};
  };

  using Move = Action;

  struct Undo {
    Game::Undo board;
    Tally tally;
  };

  static constexpr bool score_tells_distance = true;

  /// A path has at most `longest` steps. `game` and `novel` must outlive it, and only one thread
  /// may search it.
  Planning(const Game& game, EnemyKind kind, int longest, Novel& novel)
      : game_(&game),
        alone_(without_enemies(game.maze().layout())),
        kind_(kind),
        longest_(std::min(longest, useful_steps(game.maze()))),
        fear_fading_(std::lerp(0.93, 0.96, largeness(game.maze()))),
        novel_(&novel) {}

  [[nodiscard]] State start(const gridworld::State& root, const Visits& visits) const {
    gridworld::State board = root;
    board.enemies.fill(nowhere);
    const double ceiling = promise(board) + most_gain;
    const double impatience = visits.total() / patience;
    return {std::move(board),
            Cloud{game_->enemies(root), root.agent},
            &visits,
            ceiling,
            {.fear = std::lerp(7000.0, 12'000.0, largeness(game_->maze())) /
                     (1 + impatience * impatience)}};
  }

  [[nodiscard]] int players() const { return 1; }
  [[nodiscard]] riposte::Player to_move(const State& /*state*/) const { return agent_player; }

  /// After its first step a path never waits, and turns back only at a dead end or where the food
  /// runs out.
  [[nodiscard]] Actions moves(const State& state) const {
    const Cell at = state.board.agent;
    const Actions exits = alone_.maze().exits(at);
    if (state.tally.steps == 0 || exits.empty()) return alone_.moves(state.board);
    const Actions onward{exits.mask() & ~bit_of(opposite(state.tally.last))};
    const auto feeds = [&](Action action) { return state.board.items.has(step(at, action)); };
    const bool food_ran_out = state.tally.ate && std::ranges::none_of(onward, feeds);
    return onward.empty() || food_ran_out ? exits : onward;
  }

  Undo apply(State& state, Action action) const {
    const Undo record{alone_.apply(state.board, action), state.tally};
    const gridworld::State& board = state.board;
    Tally& tally = state.tally;

    const bool seen = board.is_visible() && !alone_.is_over(board);
    const float catches = state.cloud.advance(alone_.maze(),
                                              {.to = board.agent,
                                               .exposed_arriving = record.board.cloak_timer <= 0,
                                               .exposed_waiting = seen,
                                               .hunted = seen && kind_ == EnemyKind::attack},
                                              static_cast<float>(least_cost / tally.fear));

    tally.cost += tally.fear * catches + (record.board.took_item ? 0 : tally.hunger) +
                  restlessness * state.visits->at(board.agent);
    ++tally.steps;
    tally.last = action;
    tally.ate = record.board.took_item;
    tally.fear *= seen ? fear_fading_ : fear_fading_ - staleness;
    tally.hunger *= hunger_fading;
    return record;
  }

  void undo(State& state, Action action, const Undo& record) const {
    alone_.undo(state.board, action, record.board);
    state.cloud.retreat();
    state.tally = record.tally;
  }

  [[nodiscard]] bool is_over(const State& state) const {
    return state.tally.steps == longest_ || alone_.is_over(state.board);
  }

  [[nodiscard]] double score(const State& state, riposte::Player /*player*/) const {
    return std::min(promise(state.board), state.ceiling) - state.tally.cost;
  }

  [[nodiscard]] riposte::Bounds<double> score_bounds(const State& state,
                                                     riposte::Player /*player*/) const {
    return {std::numeric_limits<double>::lowest(), state.ceiling - state.tally.cost};
  }

  [[nodiscard]] int priority(const State& state, Action action) const {
    return alone_.priority(state.board, action);
  }

  /// Paths branch so little that deepening by single steps would mostly repeat work.
  [[nodiscard]] int depth_cost(const State& state) const {
    return state.tally.steps % steps_a_depth == 0 ? 1 : 0;
  }

 private:
  /// The steps without a meal that halve the fear.
  static constexpr double patience = 150;

  /// Enemies wander at random while the agent is hidden, so a forecast goes stale sooner.
  static constexpr double staleness = 0.04;
  static constexpr double hunger_fading = 0.95;
  /// The price of a cell for each of its `Visits`, which ends a stand-off.
  static constexpr double restlessness = 10;
  /// How far the ceiling is above NOVEL at the start.
  static constexpr double most_gain = 10;
  /// The cloud forgets what could not cost more than this.
  static constexpr double least_cost = 2;
  static constexpr int steps_a_depth = 4;

  /// From 0 to 1. A large maze has more risks to take and longer corridors to be trapped in, so
  /// the fear there is greater and fades more slowly. In a small one that would put a risky meal
  /// off for ever, and the long wait is the greater risk.
  [[nodiscard]] static double largeness(const Maze& maze) {
    return std::clamp((maze.open_cells() - 130) / 160.0, 0.0, 1.0);
  }

  /// A path long enough to circle the maze can always put a risky meal off, and then never eats.
  [[nodiscard]] static int useful_steps(const Maze& maze) {
    return std::max(33, maze.open_cells() / 4);
  }

  [[nodiscard]] static Layout without_enemies(Layout layout) {
    layout.enemies.clear();
    return layout;
  }

  [[nodiscard]] double promise(const gridworld::State& board) const {
    return novel_->evaluator()(board, agent_player);
  }

  const Game* game_;
  Game alone_;
  EnemyKind kind_;
  int longest_;
  double fear_fading_;
  Novel* novel_;
};

}  // namespace gridworld
