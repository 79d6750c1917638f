#include "gridworld/agent.hpp"

#include <riposte/montecarlo/random_play.hpp>
#include <riposte/search/alpha_beta.hpp>
#include <riposte/search/expectiminimax.hpp>
#include <riposte/search/minimax.hpp>
#include <riposte/tools/tree_recorder.hpp>

namespace gridworld {
namespace {

template <class Value>
Decision as_decision(const riposte::SearchResult<Action, Value>& found) {
  Decision decision{found.move, static_cast<double>(found.value), found.stats};
  for (const auto& [action, value, visits] : found.root_moves) {
    decision.root_moves.push_back({action, static_cast<double>(value), visits});
  }
  return decision;
}

/// `more` is an evaluator, and perhaps an observer.
Decision search_textbook(const Game& game, const State& state, const Method& method,
                         auto&&... more) {
  riposte::SearchOptions options{.depth = method.depth, .all_moves = method.all_actions};
  if (method.search == Search::minimax) {
    return as_decision(riposte::minimax(game, state, options, more...));
  }
  if (method.search == Search::expectiminimax) {
    options.opponents = riposte::Opponents::uniform;
    return riposte::expectiminimax(game, state, options, more...);
  }
  // Exact values for every action cost cut-offs, which must not show in the count.
  options.all_moves = false;
  Decision decision = as_decision(riposte::alpha_beta(game, state, options, more...));
  if (method.all_actions) {
    options.all_moves = true;
    decision.root_moves =
        as_decision(riposte::alpha_beta(game, state, options, more...)).root_moves;
  }
  return decision;
}

/// Either evaluation behind one type, where speed matters less than a second copy of a search.
auto either_evaluator(const Game& game, std::optional<Novel>& novel) {
  return [&game, &novel](const State& state, riposte::Player player) -> double {
    return novel ? novel->evaluator()(state, player) : game.score(state, player);
  };
}

}  // namespace

Agent::Agent(const Game& game, const Method& method) : game_(&game), method_(method) {
  if (method.evaluation == Evaluation::novel && method.search != Search::random) {
    novel_.emplace(game);
  }
}

Decision Agent::operator()(const State& state, riposte::Rng& rng) {
  if (method_.search == Search::random) return {.move = riposte::random_move(*game_, state, rng)};
  if (!novel_) return search_textbook(*game_, state, method_, riposte::GameScore{});
  novel_->aim(state);
  return search_textbook(*game_, state, method_, novel_->evaluator());
}

std::string Agent::tree(const State& state) {
  if (novel_) novel_->aim(state);
  Method once = method_;
  once.all_actions = false;
  riposte::TreeRecorder recorder{*game_};
  search_textbook(*game_, state, once, either_evaluator(*game_, novel_), recorder);
  return recorder.dot();
}

std::vector<NamedValue> Agent::explain(const State& state) {
  return novel_ ? novel_->explain(state) : std::vector<NamedValue>{};
}

}  // namespace gridworld
