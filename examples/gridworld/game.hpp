#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <riposte/core/concepts.hpp>
#include <riposte/core/random.hpp>

#include "gridworld/maze.hpp"

namespace gridworld {

inline constexpr int food_points = 10;
inline constexpr int cloak_points = 200;
inline constexpr int win_points = 500;
inline constexpr int loss_points = -500;
inline constexpr int cloak_steps = 40;

inline constexpr riposte::Player agent_player = 0;
/// One player moves all the enemies, one at a time.
inline constexpr riposte::Player enemy_player = 1;

/// The food and cloaks still on the board.
class Items {
 public:
  Items() = default;
  explicit Items(const Maze& maze) : bits_(maze.size() / word_bits) {
    for (Cell cell = 0; cell < maze.size(); ++cell) {
      const Tile tile = maze.tile(cell);
      if (tile == Tile::food || tile == Tile::cloak) put(cell, tile);
    }
  }

  [[nodiscard]] bool has(Cell cell) const {
    return (bits_[cell / word_bits] >> (cell % word_bits) & 1U) != 0;
  }
  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] int food() const { return food_; }
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

  /// What taking one such item scores now.
  [[nodiscard]] int points(Tile tile) const {
    if (tile == Tile::cloak) return cloak_points;
    return food_ == 1 ? food_points + win_points : food_points;
  }

  void take(Cell cell, Tile tile) { change(cell, tile, -1); }
  void put(Cell cell, Tile tile) { change(cell, tile, 1); }

  bool operator==(const Items&) const = default;

 private:
  static constexpr Cell word_bits = 32;

  void change(Cell cell, Tile tile, int by) {
    bits_[cell / word_bits] ^= 1U << (cell % word_bits);
    hash_ ^= riposte::mix(~std::uint64_t{cell});
    count_ += by;
    if (tile == Tile::food) food_ += by;
  }

  std::uint64_t hash_ = 0;
  int count_ = 0;
  int food_ = 0;
  std::vector<std::uint32_t> bits_;
};

enum class Status : std::uint8_t { playing, won, lost };

struct State {
  static constexpr int agents_turn = -1;

  int score = 0;
  /// The agent is visible while this is below 0. It stops at -1, so equal states compare equal.
  int cloak_timer = -1;
  /// The index of the enemy to move, or `agents_turn`.
  int turn = agents_turn;
  Status status = Status::playing;
  Cell agent = 0;
  Items items{};
  std::array<Cell, max_enemies> enemies{};

  [[nodiscard]] bool is_visible() const { return cloak_timer < 0; }
  /// Where the one to move stands.
  [[nodiscard]] Cell mover() const {
    return turn == agents_turn ? agent : enemies[static_cast<std::size_t>(turn)];
  }

  bool operator==(const State&) const = default;
};

/// The rules of the grid game. Its `score` is the BASIC evaluation. Moves are made and taken back
/// in place, so a successor costs the same in any size of maze.
class Game {
 public:
  using State = gridworld::State;
  using Move = Action;

  struct Undo {
    Cell from;
    int turn;
    int score;
    int cloak_timer;
    bool took_item;
  };

  explicit Game(Layout layout)
      : maze_(std::move(layout)),
        last_enemy_(static_cast<int>(maze_.layout().enemies.size()) - 1) {}

  [[nodiscard]] const Maze& maze() const { return maze_; }

  [[nodiscard]] State start() const {
    State state{.agent = maze_.layout().agent, .items = Items{maze_}};
    state.enemies.fill(nowhere);
    std::ranges::copy(maze_.layout().enemies, state.enemies.begin());
    return state;
  }

  [[nodiscard]] std::span<const Cell> enemies(const State& state) const {
    return {state.enemies.begin(), state.enemies.begin() + (last_enemy_ + 1)};
  }

  [[nodiscard]] riposte::Player to_move(const State& state) const {
    return state.turn == State::agents_turn ? agent_player : enemy_player;
  }

  [[nodiscard]] Actions moves(const State& state) const { return maze_.actions(state.mover()); }

  [[gnu::always_inline]] Undo apply(State& state, Action action) const {
    Undo record{state.mover(), state.turn, state.score, state.cloak_timer, false};
    const Cell to = step(record.from, action);
    if (record.turn == State::agents_turn) {
      record.took_item = move_agent(state, to);
    } else {
      state.enemies[static_cast<std::size_t>(record.turn)] = to;
      if (to == state.agent) [[unlikely]]
        collide(state);
    }
    state.turn = record.turn == last_enemy_ ? State::agents_turn : record.turn + 1;
    return record;
  }

  [[gnu::always_inline]] void undo(State& state, Action /*action*/, const Undo& record) const {
    if (record.turn == State::agents_turn) {
      if (record.took_item) state.items.put(state.agent, maze_.tile(state.agent));
      state.agent = record.from;
      state.cloak_timer = record.cloak_timer;
    } else {
      state.enemies[static_cast<std::size_t>(record.turn)] = record.from;
    }
    state.turn = record.turn;
    state.score = record.score;
    state.status = Status::playing;
  }

  [[nodiscard]] bool is_over(const State& state) const { return state.status != Status::playing; }

  [[nodiscard]] int score(const State& state, riposte::Player player) const {
    return player == agent_player ? state.score : -state.score;
  }

  [[nodiscard]] riposte::Player winner(const State& state) const {
    return state.status == Status::won ? agent_player : enemy_player;
  }

  /// The agent's move is one level of depth and all the enemies' together are the next, even if
  /// there are none.
  [[nodiscard]] int depth_cost(const State& state) const {
    if (state.turn == State::agents_turn) return last_enemy_ < 0 ? 2 : 1;
    return state.turn == last_enemy_ ? 1 : 0;
  }

  [[nodiscard]] std::uint64_t key(const State& state) const {
    std::uint64_t hash = state.items.hash();
    const auto add = [&hash](auto field) {
      hash = (hash ^ static_cast<std::uint32_t>(field)) * 0x9e3779b97f4a7c15U;
      hash ^= hash >> 32U;
    };
    add(state.score);
    add((state.turn * 64 + state.cloak_timer) * 4 + static_cast<int>(state.status));
    add(state.agent);
    for (const Cell enemy : enemies(state)) add(enemy);
    return hash;
  }

  /// The agent tries food first, and an enemy the step towards the agent.
  [[nodiscard]] int priority(const State& state, Action action) const {
    const Cell to = step(state.mover(), action);
    if (state.turn == State::agents_turn) return state.items.has(to) ? 1 : 0;
    return -manhattan(to, state.agent);
  }

  [[nodiscard]] std::string move_text(Action action) const { return std::string{name_of(action)}; }

  /// The board of a small maze, or else the part around the agent, and the score.
  [[nodiscard]] std::string state_text(const State& state) const;

 private:
  static void collide(State& state) {
    if (!state.is_visible()) return;
    state.score += loss_points;
    state.status = Status::lost;
  }

  /// Returns whether the agent took an item.
  [[gnu::always_inline]] bool move_agent(State& state, Cell to) const {
    state.agent = to;
    --state.score;
    state.cloak_timer = std::max(state.cloak_timer - 1, -1);
    if (is_occupied(state, to)) [[unlikely]]
      collide(state);
    if (!state.items.has(to)) return false;
    const Tile tile = maze_.tile(to);
    state.score += state.items.points(tile);
    state.items.take(to, tile);
    if (tile == Tile::cloak) state.cloak_timer = cloak_steps;
    if (state.items.food() == 0 && state.status == Status::playing) state.status = Status::won;
    return true;
  }

  /// Most mazes have at most four enemies, and checking those without a loop is much faster.
  [[nodiscard, gnu::always_inline]] bool is_occupied(const State& state, Cell cell) const {
    const auto& at = state.enemies;
    if (at[0] == cell || at[1] == cell || at[2] == cell || at[3] == cell) return true;
    return last_enemy_ >= 4 && is_any_enemy_in(state, cell);
  }

  [[nodiscard, gnu::noinline, gnu::pure]] bool is_any_enemy_in(const State& state,
                                                               Cell cell) const {
    return std::ranges::count(enemies(state), cell) > 0;
  }

  Maze maze_;
  int last_enemy_;
};

static_assert(riposte::GameConcept<Game>);

}  // namespace gridworld
