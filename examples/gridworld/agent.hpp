#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <riposte/core/limits.hpp>
#include <riposte/core/random.hpp>
#include <riposte/core/result.hpp>

#include "gridworld/enemies.hpp"
#include "gridworld/game.hpp"
#include "gridworld/novel.hpp"

namespace gridworld {

enum class Search : std::uint8_t { random, minimax, alpha_beta, expectiminimax, best, mcts };
enum class Evaluation : std::uint8_t { basic, novel };

inline constexpr std::array<std::string_view, 6> search_names{
    "RAND", "MINIMAX", "ALPHABETA", "EXPECTIMINIMAX", "BEST", "MCTS"};
inline constexpr std::array<std::string_view, 2> evaluation_names{"BASIC", "NOVEL"};
inline constexpr std::array<std::string_view, 2> enemy_names{"RAND", "ATTACK"};

[[nodiscard]] constexpr std::string_view name_of(Search search) {
  return search_names[static_cast<std::size_t>(search)];
}

[[nodiscard]] constexpr bool is_textbook(Search search) {
  return search == Search::minimax || search == Search::alpha_beta ||
         search == Search::expectiminimax;
}

[[nodiscard]] constexpr bool is_timed(Search search) {
  return search == Search::best || search == Search::mcts;
}

/// How the agent decides.
struct Method {
  Search search = Search::expectiminimax;
  Evaluation evaluation = Evaluation::novel;
  int depth = 4;
  /// The limits of BEST and MCTS.
  riposte::Seconds time = riposte::no_time_limit;
  std::int64_t nodes = riposte::unlimited;
  /// The enemies that it faces. Only BEST and MCTS look.
  EnemyKind enemies = EnemyKind::random;
  /// Whether a decision lists the value of every action.
  bool all_actions = false;
};

using Decision = riposte::SearchResult<Action, double>;

/// The agent of one game: it hands each state to one of the library's searches.
class Agent {
 public:
  using Strategy = std::function<Decision(const State&, riposte::Rng&)>;

  /// `game` must outlive it.
  Agent(const Game& game, const Method& method);
  Agent(const Agent&) = delete;
  Agent& operator=(const Agent&) = delete;

  [[nodiscard]] Decision operator()(const State& state, riposte::Rng& rng);

  /// The tree of a textbook search from `state`, in the DOT language.
  [[nodiscard]] std::string tree(const State& state);

  /// NOVEL's terms as the latest decision saw them; none under BASIC.
  [[nodiscard]] std::vector<NamedValue> explain(const State& state);

 private:
  const Game* game_;
  Method method_;
  std::optional<Novel> novel_;
  Strategy strategy_;
};

}  // namespace gridworld
