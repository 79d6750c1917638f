#pragma once

namespace riposte::detail::engine {

/// The guesses of a selective search. Tests and benchmarks switch them off one at a time. Each
/// figure is the Elo gained over the same search without it, at equal time, in chess (within 55),
/// and on the mean of Othello, Kalah and Connect Four (within 17).
struct Heuristics {
  /// -3 and +9.
  bool deeper_entries = true;
  /// +47 and +38.
  bool unfinished_depth = true;
  /// +53 and +11.
  bool aspiration = true;
  /// +41 and -2.
  bool reductions = true;
  bool continuation_history = true;
  /// +38 in chess.
  bool late_move_pruning = true;
  /// 0 in chess.
  bool threat_extension = true;
  /// +29 and +32.
  bool reverse_futility = true;
  /// +23 and -3.
  bool futility = true;
  /// +10 in chess, within 35.
  bool null_move = true;
};

/// The way to an engine's heuristics, which are no part of its public options.
struct Switchboard {
  [[nodiscard]] static Heuristics& of(auto& engine) { return engine.resources_->heuristics; }
};

}  // namespace riposte::detail::engine
