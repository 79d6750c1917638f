#pragma once

#include <algorithm>
#include <cmath>
#include <string>

#include <fmt/format.h>

#include "gridworld/agent.hpp"

// The text of a decision. Every value is printed less the current score.
namespace gridworld {

/// Ten significant digits without an exponent, and no decimals on a whole number.
[[nodiscard]] inline std::string value_text(double value) {
  constexpr double rounding_noise = 1e-9;
  if (std::abs(value - std::round(value)) < rounding_noise) {
    return fmt::format("{}", std::llround(value));
  }
  const int decimals = 9 - static_cast<int>(std::floor(std::log10(std::abs(value))));
  std::string text = fmt::format("{:.{}f}", value, std::max(decimals, 1));
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

[[nodiscard]] inline std::string decision_text(Search search, const State& state,
                                               const Decision& decision) {
  return fmt::format("{}nTimesExpanded: {}\nselectedAction: {}\n",
                     search == Search::random
                         ? ""
                         : fmt::format("Minimax: {}\n", value_text(decision.value - state.score)),
                     decision.stats.expanded, name_of(*decision.move));
}

/// A row for each action: its value by the search, then NOVEL's terms in the state that it leads
/// to.
[[nodiscard]] inline std::string explanation_text(const Game& game, Agent& agent,
                                                  const State& state, const Decision& decision) {
  const bool sampled = std::ranges::any_of(decision.root_moves,
                                           [](const auto& action) { return action.visits > 0; });
  std::string text =
      fmt::format("  {:<10} {:>10}{}", "action", "value", sampled ? "   visits" : "");
  for (const NamedValue& term : agent.explain(state)) text += fmt::format(" {:>8}", term.name);
  text += '\n';
  for (const auto& [action, value, visits] : decision.root_moves) {
    text += fmt::format("{} {:<10} {:>10.2f}", action == decision.move ? '*' : ' ', name_of(action),
                        value - state.score);
    if (sampled) text += fmt::format(" {:>8}", visits);
    State next = state;
    game.apply(next, action);
    next.score -= state.score;
    for (const auto& [name, term] : agent.explain(next)) {
      // Adding 0 turns -0 into 0.
      text += fmt::format(" {:>{}.1f}", term + 0.0, std::max(name.size(), std::size_t{8}));
    }
    text += '\n';
  }
  return text;
}

}  // namespace gridworld
