#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <type_traits>

#include <riposte/core/result.hpp>

#include "gridworld/game.hpp"

// The three textbook searches, written by hand for the grid game alone: the yardstick for the
// generic ones. They know who moves when, so each kind of mover has its own function, and the
// last layer is inlined. They check nothing, and take the agent's turn as their root.
namespace gridworld::baseline {

enum class Enemies : std::uint8_t { minimise, prune, average };

template <Enemies Rule>
class Search {
 public:
  using Value = std::conditional_t<Rule == Enemies::average, double, int>;

  Search(const Game& game, const State& root)
      : game_(game), state_(root), last_enemy_(static_cast<int>(game.enemies(root).size()) - 1) {}

  [[nodiscard]] riposte::SearchResult<Action, Value> run(int depth) {
    riposte::SearchResult<Action, Value> result{.value = -most};
    for (const Action action : game_.moves(state_)) {
      const Value value = play(action, [&] { return after_agent(depth - 1, result.value, most); });
      if (value <= result.value + rounding) continue;
      result.value = value;
      result.move = action;
    }
    result.stats.expanded = expanded_;
    return result;
  }

 private:
  static constexpr Value most = std::numeric_limits<int>::max();
  static constexpr auto rounding = static_cast<Value>(1e-9);

  template <class Below>
  [[gnu::always_inline]] Value play(Action action, const Below& below) {
    ++expanded_;
    const Game::Undo record = game_.apply(state_, action);
    const Value value = below();
    game_.undo(state_, action, record);
    return value;
  }

  template <class Below>
  [[gnu::always_inline]] Value agent_layer(Value alpha, Value beta, const Below& below) {
    if (state_.turn != State::agents_turn) __builtin_unreachable();
    Value best = -most;
    for (const Action action : game_.moves(state_)) {
      best = std::max(best, play(action, [&] { return below(alpha); }));
      if constexpr (Rule == Enemies::prune) {
        if (best >= beta) break;
        alpha = std::max(alpha, best);
      }
    }
    return best;
  }

  template <class Below>
  [[gnu::always_inline]] Value enemy_layer(Value alpha, Value beta, const Below& below) {
    if (state_.turn == State::agents_turn) __builtin_unreachable();
    Value found = Rule == Enemies::average ? 0 : most;
    int count = 0;
    for (const Action action : game_.moves(state_)) {
      const Value value = play(action, [&] { return below(beta); });
      found = Rule == Enemies::average ? found + value : std::min(found, value);
      ++count;
      if constexpr (Rule == Enemies::prune) {
        if (found <= alpha) break;
        beta = std::min(beta, found);
      }
    }
    return Rule == Enemies::average ? found / count : found;
  }

  [[nodiscard]] auto leaf() const {
    return [this](Value) -> Value { return state_.score; };
  }

  [[gnu::always_inline]] Value after_agent(int depth, Value alpha, Value beta) {
    if (depth == 0) return state_.score;
    return last_enemy_ < 0 ? agent(depth - 1, alpha, beta) : enemy(depth, alpha, beta);
  }

  [[gnu::always_inline]] Value agent(int depth, Value alpha, Value beta) {
    if (depth == 0 || game_.is_over(state_)) return state_.score;
    return depth == 1 ? agent_layer(alpha, beta, leaf()) : deep_agent(depth, alpha, beta);
  }

  [[gnu::always_inline]] Value enemy(int depth, Value alpha, Value beta) {
    if (game_.is_over(state_)) return state_.score;
    if (state_.turn != last_enemy_) return early_enemy(depth, alpha, beta);
    return depth == 1 ? enemy_layer(alpha, beta, leaf()) : final_enemy(depth, alpha, beta);
  }

  [[gnu::noinline, gnu::flatten]] Value deep_agent(int depth, Value alpha, Value beta) {
    return agent_layer(alpha, beta, [&](Value low) { return after_agent(depth - 1, low, beta); });
  }

  [[gnu::noinline, gnu::flatten]] Value early_enemy(int depth, Value alpha, Value beta) {
    return enemy_layer(alpha, beta, [&](Value high) { return enemy(depth, alpha, high); });
  }

  [[gnu::noinline, gnu::flatten]] Value final_enemy(int depth, Value alpha, Value beta) {
    return enemy_layer(alpha, beta, [&](Value high) { return agent(depth - 1, alpha, high); });
  }

  const Game& game_;
  State state_;
  int last_enemy_;
  std::uint64_t expanded_ = 0;
};

[[nodiscard]] inline riposte::SearchResult<Action, int> minimax(const Game& game, const State& root,
                                                                int depth) {
  return Search<Enemies::minimise>(game, root).run(depth);
}

[[nodiscard]] inline riposte::SearchResult<Action, int> alpha_beta(const Game& game,
                                                                   const State& root, int depth) {
  return Search<Enemies::prune>(game, root).run(depth);
}

[[nodiscard]] inline riposte::SearchResult<Action, double> expectiminimax(const Game& game,
                                                                          const State& root,
                                                                          int depth) {
  return Search<Enemies::average>(game, root).run(depth);
}

}  // namespace gridworld::baseline
