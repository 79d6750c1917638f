#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include <doctest/doctest.h>

#include <riposte/core/key.hpp>
#include <riposte/tools/check_game.hpp>

#include "support/small_stack.hpp"
#include "tools/faulty_games.hpp"

namespace {

using games::Flaw;

constexpr riposte::CheckOptions brief{
    .games = 30, .calls = 150'000, .time = riposte::no_time_limit};

struct Planted {
  Flaw flaw;
  std::string_view member;
  std::string_view words;
  /// Of the shortest sequence that shows it.
  std::size_t length;
};

void expect(const riposte::CheckReport<int>& report, const Planted& planted) {
  INFO(riposte::to_text(report), "expected ", std::string(planted.member), ": ",
       std::string(planted.words));
  const auto found = std::ranges::find_if(report.faults, [&](const auto& fault) {
    return fault.member == planted.member && fault.message.find(planted.words) != std::string::npos;
  });
  REQUIRE(found != report.faults.end());
  CHECK(found->moves.size() == planted.length);
}

void expect_clean(const riposte::CheckReport<int>& report) {
  INFO(riposte::to_text(report));
  CHECK(report.ok());
  CHECK(report.games > 0);
}

TEST_CASE("each broken promise is reported with its shortest sequence") {
  expect_clean(riposte::check_game(games::Stones{}, {12}, brief));
  for (const Planted& planted : std::vector<Planted>{
           {Flaw::no_players, "players", "less than 1", 0},
           {Flaw::stranger_moves, "to_move", "no player", 2},
           {Flaw::stranger_wins, "winner", "no player", 4},
           {Flaw::no_moves, "moves", "no moves", 2},
           {Flaw::duplicate_move, "moves", "duplicate move (2)", 2},
           {Flaw::throws, "rules", "the list is full", 2},
           {Flaw::nan_score, "score", "NaN", 2},
           {Flaw::undo_forgets_turn, "undo", "to_move differs", 2},
           {Flaw::undo_forgets_tally, "undo", "later in the game", 2},
           {Flaw::apply_disagrees, "apply", "disagrees with next", 2},
           {Flaw::key_forgets_turn, "key", "to_move is not as it is after 1 move: 2", 2},
           {Flaw::key_forgets_stones, "key", "one key", 4},
           {Flaw::symmetric_key_merges, "symmetric_key", "different value", 2},
           {Flaw::score_bounds, "score_bounds", "scores 5000, outside [-1000, 1000]", 2},
           {Flaw::early_score_bounds, "score_bounds", "outside [0, 0]", 5},
           {Flaw::value_bounds, "value_bounds", "perfect play", 2},
           {Flaw::empty_value_bounds, "value_bounds", "no value fits", 2},
           {Flaw::negative_depth_cost, "depth_cost", "negative", 2},
           {Flaw::promising_none, "promising_moves", "no moves", 2},
           {Flaw::promising_illegal, "promising_moves", "illegal move (4)", 2},
           {Flaw::promising_bad, "promising_moves", "every best move (3 is", 2},
           {Flaw::noisy_illegal, "noisy_moves", "illegal", 2},
           {Flaw::random_illegal, "random_move", "illegal", 2},
           {Flaw::random_biased, "random_move", "wrong probabilities", 0},
           {Flaw::playout_illegal, "playout_move", "illegal", 2},
           {Flaw::priority_changes, "priority", "changes", 0},
           {Flaw::threat_changes, "is_threatened", "changes", 2},
           {Flaw::threat_outside_key, "key", "is_threatened is not as it is", 4},
           {Flaw::noise_changes, "is_noisy", "changes", 2},
           {Flaw::noise_denied, "is_noisy", "noisy_moves gives (3)", 3},
           {Flaw::pass_changes, "null_move", "changes", 2},
           {Flaw::pass_in_threat, "null_move", "is_threatened", 3},
           {Flaw::pass_listed, "null_move", "lists (1)", 2},
           {Flaw::pass_refused, "null_move", "take at least one", 2},
           {Flaw::pass_keeps_turn, "null_move", "same player", 2},
           {Flaw::pass_keeps_key, "null_move", "leaves the key", 2},
           {Flaw::pass_strands, "null_move", "no moves", 2},
           {Flaw::pass_not_undone, "null_move", "to_move differs", 2},
           {Flaw::distance_untold, "score_tells_distance", "score alike", 6}}) {
    expect(riposte::check_game(games::Stones{planted.flaw}, {12}, brief), planted);
  }
}

TEST_CASE("so is each about chance and hidden information") {
  expect_clean(riposte::check_game(games::Guess{}, {}, brief));
  for (const Planted& planted :
       std::vector<Planted>{{Flaw::odds_sum, "outcomes", "sum is 0.95", 0},
                            {Flaw::odds_negative, "outcomes", "negative", 0},
                            {Flaw::roll_illegal, "random_outcome", "illegal", 0},
                            {Flaw::roll_biased, "random_outcome", "wrong probabilities", 0},
                            {Flaw::sample_forgets, "sample", "view differs", 1},
                            {Flaw::sample_unseeded, "sample", "one seed", 2},
                            {Flaw::weight_negative, "sample_weight", "negative", 1},
                            {Flaw::view_key_forgets, "view_key", "views that differ", 1},
                            {Flaw::own_move_hidden, "observed", "hides", 1}}) {
    expect(riposte::check_game(games::Guess{planted.flaw}, {}, brief), planted);
  }
}

TEST_CASE("a sequence from a random game is shortened, and the same seed gives the same report") {
  const games::Stones game{Flaw::duplicate_move, 4};
  const auto report = riposte::check_game(game, {64}, brief);
  REQUIRE_FALSE(report.ok());
  const std::vector<int>& moves = report.faults[0].moves;
  CHECK(std::reduce(moves.begin(), moves.end()) == 60);
  // The fault lies beyond the sweep: 20 moves at the least, and about 30 in a random game.
  CHECK(moves.size() <= 24);
  CHECK(riposte::to_text(report) == riposte::to_text(riposte::check_game(game, {64}, brief)));
  CHECK_THROWS_AS(static_cast<void>(riposte::check_game(game, {9}, {.games = -1})), riposte::Error);
}

/// One player draws from a hand of 1,000 for ever, with dice that are not listed. It also gets
/// several declarations nearly right.
struct Sloppy {
  struct State {
    std::vector<int> hand;
    int turns = 0;
    bool operator==(const State&) const = default;
  };
  using Move = int;
  static constexpr bool stable_moves = true;

  bool rotates = false;
  int nan_from = std::numeric_limits<int>::max();
  int team = 0;
  bool score_tells_distance = true;

  int players() const { return 1; }
  riposte::Player to_move(const State& s) const { return s.turns % 2 == 0 ? 0 : riposte::chance; }
  const std::vector<int>& moves(const State& s) const { return s.hand; }
  Move random_outcome(const State&, riposte::Rng& rng) const { return rng.below(1'000'000); }
  void apply(State& s, Move) const {
    s.turns += rotates ? 2 : 1;
    if (rotates) std::ranges::rotate(s.hand, s.hand.begin() + 1);
  }
  void undo(State& s, Move) const {
    s.turns -= rotates ? 2 : 1;
    if (rotates) std::ranges::rotate(s.hand, s.hand.end() - 1);
  }
  bool is_over(const State&) const { return false; }
  double score(const State& s, riposte::Player) const {
    return s.turns >= nan_from ? std::nan("") : s.turns;
  }

  std::uint64_t key(const State& s) { return static_cast<unsigned>(s.turns); }
  int priority(Move move) const { return move; }
  bool is_repetition(State&) const { return false; }
  static int depth_cost() { return 1; }
  double sample_weight(const State&) const { return 1; }
  bool is_noisy(Move) const { return false; }
  bool is_threatened(const State&, riposte::Player) const { return false; }
  Move null_move(const State&) const { return -1; }
  int view(const auto&, riposte::Player) const { return 0; }

 private:
  void winner() const {}
};

TEST_CASE("near misses are reported, but data, private helpers and an endless game are not") {
  Sloppy::State start{std::vector<int>(1000)};
  std::iota(start.hand.begin(), start.hand.end(), 0);
  std::string members;
  for (const auto& fault : riposte::check_game(Sloppy{}, start, brief).faults) {
    members += fault.member + " ";
  }
  CHECK(members ==
        "depth_cost view sample_weight key is_repetition priority is_noisy is_threatened "
        "null_move score_tells_distance ");
  expect(riposte::check_game(Sloppy{.rotates = true}, start, brief),
         {Flaw::none, "stable_moves", "disturbs", 0});
  // A thousand moves make each state costly to check, and the games must still get far.
  expect(riposte::check_game(Sloppy{.nan_from = 60}, start,
                             {.calls = 400'000, .time = riposte::no_time_limit}),
         {Flaw::none, "score", "NaN", 60});
}

TEST_CASE("a game that is too large to solve raises no error on the way") {
  struct Promising : games::HeavyNim<1> {
    auto promising_moves(const State& s) const { return moves(s); }
  };
  static int errors = 0;
  const riposte::ErrorHandler before = riposte::set_error_handler([](const char*) { ++errors; });
  CHECK(riposte::check_game(Promising{}, {.stones = 200}, {.games = 2, .calls = 50'000}).ok());
  riposte::set_error_handler(before);
  CHECK(errors == 0);
}

}  // namespace
