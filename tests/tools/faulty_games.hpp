#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <stdexcept>
#include <vector>

#include <riposte/core/key.hpp>
#include <riposte/core/random.hpp>
#include <riposte/core/types.hpp>

// Games that keep every promise but the one they are told to break. The fault is a run-time
// choice, so that the checker is compiled once for each.
namespace games {

enum class Flaw : std::uint8_t {
  none,
  no_players,
  stranger_moves,
  stranger_wins,
  no_moves,
  duplicate_move,
  throws,
  nan_score,
  undo_forgets_turn,
  undo_forgets_tally,
  apply_disagrees,
  key_forgets_turn,
  key_forgets_stones,
  symmetric_key_merges,
  score_bounds,
  early_score_bounds,
  value_bounds,
  empty_value_bounds,
  negative_depth_cost,
  promising_none,
  promising_illegal,
  promising_bad,
  noisy_illegal,
  random_illegal,
  random_biased,
  playout_illegal,
  priority_changes,
  distance_untold,
  threat_changes,
  threat_outside_key,
  noise_changes,
  noise_denied,
  pass_changes,
  pass_in_threat,
  pass_listed,
  pass_refused,
  pass_keeps_turn,
  pass_keeps_key,
  pass_strands,
  pass_not_undone,
  // For `Guess`.
  odds_sum,
  odds_negative,
  roll_illegal,
  roll_biased,
  sample_forgets,
  sample_unseeded,
  weight_negative,
  view_key_forgets,
  own_move_hidden,
};

/// Take 1-3 stones; the last one wins. Most flaws show only when `flawed_at` stones are left.
struct Stones {
  // No ==, and padded.
  struct State {
    int stones = 0;
    std::int8_t turn = 0;
    int played = 0;
    bool has_passed = false;
  };
  using Move = int;
  using Moves = std::vector<Move>;
  static constexpr bool score_tells_distance = true;
  static constexpr Move pass = 0;

  Flaw flaw = Flaw::none;
  int flawed_at = 7;
  mutable int times_asked = 0;

  bool has(Flaw kind, const State& s) const { return flaw == kind && s.stones == flawed_at; }

  int players() const { return flaw == Flaw::no_players ? 0 : 2; }
  riposte::Player to_move(const State& s) const {
    return has(Flaw::stranger_moves, s) ? 2 : s.turn;
  }
  Moves moves(const State& s) const {
    if (has(Flaw::no_moves, s) || (has(Flaw::pass_strands, s) && s.has_passed)) return {};
    if (has(Flaw::duplicate_move, s)) return {1, 2, 3, 2};
    if (has(Flaw::throws, s)) throw std::runtime_error("the list is full");
    Moves all{1, 2, 3};
    all.resize(static_cast<unsigned>(std::min(s.stones, 3)));
    return all;
  }
  State next(State s, Move take) const {
    if (take == pass) return passed(s);
    return {s.stones - take, static_cast<std::int8_t>(1 - s.turn), s.played + 1};
  }
  void apply(State& s, Move take) const {
    const bool skips = take != pass && has(Flaw::apply_disagrees, s);
    s = next(s, take);
    if (skips) s.played += 2;
  }
  void undo(State& s, Move take) const {
    if (take == pass) {
      if (!has(Flaw::pass_not_undone, s)) s = passed(s);
      return;
    }
    s.stones += take;
    if (!has(Flaw::undo_forgets_turn, s)) s.turn = static_cast<std::int8_t>(1 - s.turn);
    if (!has(Flaw::undo_forgets_tally, s)) s.played -= has(Flaw::apply_disagrees, s) ? 3 : 1;
  }
  bool is_over(const State& s) const { return s.stones == 0; }
  double score(const State& s, riposte::Player p) const {
    if (has(Flaw::nan_score, s)) return std::numeric_limits<double>::quiet_NaN();
    if (has(Flaw::score_bounds, s)) return 5000;
    const int win = flaw == Flaw::distance_untold ? 1 : 1000 - s.played;
    if (!is_over(s)) return 0;
    return p == s.turn ? -win : win;
  }

  std::optional<riposte::Player> winner(const State& s) const {
    return flaw == Flaw::stranger_wins ? 2 : 1 - s.turn;
  }
  int depth_cost(const State& s) const { return has(Flaw::negative_depth_cost, s) ? -1 : 1; }
  std::uint64_t key(State s) const {
    if (flaw == Flaw::key_forgets_turn) s = {s.stones};
    if (flaw == Flaw::key_forgets_stones) s.stones /= 2;
    if (flaw == Flaw::threat_outside_key) s.played = 0;
    return packed(s);
  }
  std::uint64_t symmetric_key(State s) const {
    if (has(Flaw::symmetric_key_merges, s)) ++s.stones;
    if (has(Flaw::pass_keeps_key, s)) s.turn = 0;
    // Only the end shows this field, so the checker has to play on to miss it.
    if (flaw == Flaw::undo_forgets_tally) s.played = 0;
    return packed(s);
  }
  riposte::Bounds<double> score_bounds(const State& s, riposte::Player) const {
    if (has(Flaw::early_score_bounds, s)) return {0, 0};
    return {-1000, 1000};
  }
  riposte::Bounds<double> value_bounds(const State& s, riposte::Player p) const {
    if (has(Flaw::empty_value_bounds, s)) return {1, -1};
    const bool wins = (s.stones % 4 != 0) == (p == s.turn);
    if (wins != has(Flaw::value_bounds, s)) return {1, 1000};
    return {-1000, -1};
  }
  int priority(const State&, Move take) const {
    return flaw == Flaw::priority_changes ? ++times_asked : take;
  }
  Moves promising_moves(const State& s) const {
    if (has(Flaw::promising_none, s)) return {};
    if (has(Flaw::promising_illegal, s)) return {3, 4};
    if (has(Flaw::promising_bad, s)) return {1, 2};
    return s.stones % 4 == 0 ? moves(s) : Moves{s.stones % 4};
  }
  Moves noisy_moves(const State& s) const {
    return s.stones <= 3 || has(Flaw::noisy_illegal, s) ? Moves{s.stones} : Moves{};
  }
  bool is_noisy(const State& s, Move take) const {
    if (has(Flaw::noise_changes, s)) return ++times_asked % 2 == 0;
    return take == s.stones && flaw != Flaw::noise_denied;
  }
  bool is_threatened(const State& s) const {
    if (has(Flaw::threat_changes, s)) return ++times_asked % 2 == 0;
    if (has(Flaw::threat_outside_key, s)) return s.played == 2;
    return s.stones <= 3;
  }
  std::optional<Move> null_move(const State& s) const {
    if (has(Flaw::pass_listed, s)) return 1;
    if (has(Flaw::pass_changes, s) && ++times_asked % 2 == 0) return std::nullopt;
    if (s.stones <= 3 && flaw != Flaw::pass_in_threat) return std::nullopt;
    return pass;
  }
  Move random_move(const State& s, riposte::Rng& rng) const {
    if (has(Flaw::random_illegal, s)) return 0;
    return 1 + rng.below(flaw == Flaw::random_biased ? 1 : std::min(s.stones, 3));
  }
  Move playout_move(const State& s, riposte::Rng&) const {
    return has(Flaw::playout_illegal, s) ? 9 : 1;
  }

 private:
  /// Its own inverse.
  State passed(State s) const {
    if (has(Flaw::pass_refused, s)) throw std::runtime_error("take at least one");
    if (!has(Flaw::pass_keeps_turn, s)) s.turn = static_cast<std::int8_t>(1 - s.turn);
    s.has_passed = !s.has_passed;
    return s;
  }

  static std::uint64_t packed(const State& s) {
    return static_cast<unsigned>(s.stones << 16 | s.played << 1 | s.turn);
  }
};

/// Chance rolls a die that only player 0 sees; then each player secretly names a face.
struct Guess {
  struct State {
    int die = 0;
    std::array<int, 2> named{};
    int stage = 0;
  };
  // No ==.
  struct View {
    State known;
  };
  using Move = int;

  Flaw flaw = Flaw::none;
  mutable int samples_drawn = 0;

  riposte::Player to_move(const State& s) const { return s.stage - 1; }
  std::array<Move, 3> moves(const State&) const { return {1, 2, 3}; }
  std::vector<riposte::Outcome<Move>> outcomes(const State&) const {
    if (flaw == Flaw::odds_negative) return {{1, 0.75}, {2, 0.5}, {3, -0.25}};
    return {{1, 0.25}, {2, 0.25}, {1, 0.25}, {3, flaw == Flaw::odds_sum ? 0.2 : 0.25}, {4, 0}};
  }
  Move random_outcome(const State&, riposte::Rng& rng) const {
    if (flaw == Flaw::roll_illegal) return 4;
    return flaw == Flaw::roll_biased ? 1 + rng.below(3) : std::max(1, rng.below(4));
  }
  State next(State s, Move face) const {
    (s.stage == 0 ? s.die : s.named[s.stage == 1 ? 0 : 1]) = face;
    ++s.stage;
    return s;
  }
  bool is_over(const State& s) const { return s.stage == 3; }
  int score(const State& s, riposte::Player p) const { return s.named[p == 0 ? 0 : 1] == s.die; }

  View view(State s, riposte::Player p) const {
    if (p == 1) s.die = s.named[0] = 0;
    return {s};
  }
  State sample(const View& view, riposte::Rng& rng) const {
    State s = view.known;
    if (flaw == Flaw::sample_unseeded) rng = riposte::Rng(++samples_drawn);
    if (s.die == 0) s.die = 1 + rng.below(3);
    if (s.stage == 2 && s.named[0] == 0) s.named[0] = 1 + rng.below(3);
    if (flaw == Flaw::sample_forgets) s.die = s.die % 3 + 1;
    return s;
  }
  std::uint64_t view_key(const View& view) const {
    const State& s = view.known;
    return riposte::key_of(
        std::array{s.stage, flaw == Flaw::view_key_forgets ? 0 : s.die, s.named[0], s.named[1]});
  }
  double sample_weight(const View&, const State&) const {
    return flaw == Flaw::weight_negative ? -1 : 1;
  }
  int observed(const State& s, Move face, riposte::Player p) const {
    return p == to_move(s) && flaw != Flaw::own_move_hidden ? face : 0;
  }
};

}  // namespace games
