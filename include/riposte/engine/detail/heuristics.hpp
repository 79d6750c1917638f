#pragma once

namespace riposte::detail::engine {

/// The guesses of a selective search. Each figure is the Elo gained over the same search without
/// it, with its 95% interval, from `strength_bench --test NAME --nodes 6000` on chess, Othello,
/// Kalah and Connect Four together.
struct Heuristics {
  /// +33 (11 to 54).
  bool deeper_entries = true;
  /// +29 (9 to 49).
  bool unfinished_depth = true;
  /// +50 (21 to 78).
  bool aspiration = true;
  /// +34 (11 to 56).
  bool reductions = true;
  /// +6 (-6 to 18), too little for the test to decide.
  bool continuation_history = true;
  /// +32 (10 to 54).
  bool late_move_pruning = true;
  /// +101 (58 to 144).
  bool reverse_futility = true;
  /// +39 (14 to 64) in chess, at 12,000 nodes.
  bool futility = true;
  /// In chess, +31 (2 to 60) at 5 ms a move, but -18 (-40 to 4) at 12,000 nodes.
  bool null_move = true;
};

/// The way to an engine's heuristics, which are no part of its public options.
struct Switchboard {
  [[nodiscard]] static Heuristics& of(auto& engine) { return engine.resources_->heuristics; }
};

}  // namespace riposte::detail::engine
