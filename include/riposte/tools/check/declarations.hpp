#pragma once

#include <string>
#include <type_traits>
#include <vector>

#include <riposte/core/diagnostics.hpp>
#include <riposte/core/key.hpp>
#include <riposte/tools/check/report.hpp>

namespace riposte::detail {

/// What a game seems to offer, but no search can use.
template <GameConcept G>
[[nodiscard]] std::vector<Fault<MoveOf<G>>> declaration_faults() {
  std::vector<Fault<MoveOf<G>>> faults;
  const auto report = [&](bool is_near_miss, const char* name, const char* signature) {
    if (!is_near_miss) return;
    faults.push_back({name, std::string("is ignored, because it does not match `") + signature +
                                "`; if it is only a helper, rename it or make it private"});
  };
  find_near_misses<G, false>(report);
  report(
      !HasUndo<G> && requires { &G::apply, &G::undo; }, "undo",
      "Undo apply(State&, Move) const` with `void undo(State&, Move, Undo) const");
  report(
      !HasStableMoves<G> && requires {
        requires std::is_member_pointer_v<decltype(&G::stable_moves)>;
      }, "stable_moves", "static constexpr bool stable_moves");
  report(
      !ScoreTellsDistance<G> && requires {
        requires std::is_member_pointer_v<decltype(&G::score_tells_distance)>;
      }, "score_tells_distance", "static constexpr bool score_tells_distance");
  if constexpr (Described<StateOf<G>> && !KeyedGame<G>) {
    faults.push_back({"State",
                      "is described, but one of its fields cannot be part of a key; describe that "
                      "field's type too, or write `key`"});
  }
  return faults;
}

}  // namespace riposte::detail
