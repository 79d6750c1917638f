#include <array>
#include <cmath>
#include <cstddef>
#include <fstream>
#include <initializer_list>
#include <limits>
#include <optional>
#include <ranges>
#include <sstream>
#include <string>

#include <doctest/doctest.h>

#include <riposte/tools/match.hpp>
#include <riposte/tools/play_against.hpp>

namespace {

using doctest::Approx;
using doctest::Contains;
using riposte::GameResult;
using riposte::MatchRecord;
using riposte::MatchSummary;
using riposte::Player;

/// Each player names a number, which is that player's score.
struct Bids {
  struct State {
    std::array<int, 6> bids{};
    Player turn = 0;
  };
  using Move = int;
  int seats = 3;
  int teams = 3;

  int players() const { return seats; }
  int team(Player p) const { return p % teams; }
  Player to_move(const State& s) const { return s.turn; }
  auto moves(const State&) const { return std::views::iota(0, 3); }
  State next(State s, Move bid) const {
    s.bids[static_cast<std::size_t>(s.turn++)] = bid;
    return s;
  }
  bool is_over(const State& s) const { return s.turn == seats; }
  int score(const State& s, Player p) const { return s.bids[static_cast<std::size_t>(p)]; }
};

auto always(int move) {
  return [move](const auto& /*state*/) { return move; };
}

/// Both sides can only shuffle, which the rules draw after six moves, unless the game is over.
struct Shuffle {
  using State = int;
  using Move = int;
  int last = -1;

  Player to_move(State s) const { return s % 2; }
  std::array<Move, 1> moves(State) const { return {0}; }
  State next(State s, Move) const { return s + 1; }
  bool is_over(State s) const { return s == last; }
  bool is_repetition(State s) const { return s >= 6; }
  int score(State, Player p) const { return p == 0 ? 5 : -5; }
};

MatchRecord merged(const std::string& text) {
  riposte::MatchMerger merger;
  merger.add(text, "rows.csv");
  return merger.merged();
}

std::string rows_of(const MatchRecord& match) {
  std::string rows;
  for (const auto& game : match.games) rows += match_row(match.identity, game) + '\n';
  return rows;
}

/// Written by the release that introduced version 1.
MatchRecord stored_match() {
  std::ifstream file(STORED_ROWS);
  riposte::MatchMerger merger;
  merger.add(file, "stored");
  return merger.merged();
}

TEST_CASE("last place is a loss, though the others tie") {
  for (const Bids game : {Bids{3, 3}, Bids{6, 3}, Bids{4, 4}}) {
    const MatchSummary summary(
        riposte::play_match(game, {}, {"low", always(0)}, {"high", always(2)}, {.games = 300}));
    CHECK(summary.losses() == 300);
    CHECK(summary.win_rate().value == 0);
  }
  std::istringstream in("0\n");
  std::ostringstream out;
  riposte::play_against(Bids{}, {}, always(2), in, out);
  CHECK(out.str().ends_with("You lose.\n"));
}

TEST_CASE("only the tied leaders share a win, in the totals and in the rows") {
  // Of B's two seats, the first to move bids 0 and the other 2.
  const auto uneven = [](const Bids::State& s) {
    return s.turn == 0 || (s.turn == 1 && s.bids[0] == 2) ? 0 : 2;
  };
  std::ostringstream rows;
  const MatchRecord match =
      riposte::play_match(Bids{}, {}, {"a", always(2)}, {"b", uneven}, {.games = 6, .rows = &rows});
  CHECK(MatchSummary(match).draws() == 6);
  CHECK(MatchSummary(match).win_rate().value == 0.5);
  CHECK(rows.str().ends_with(",2-way draw\n"));
  CHECK(merged(rows.str()).games == match.games);

  const MatchSummary level(riposte::play_match(Bids{}, {}, {"a", always(1)}, {"b", always(1)}));
  CHECK(level.win_rate().value == Approx(1.0 / 3));

  for (const char* result : {"1-way draw", "3-way draw", "2-way", "2", "-2-way draw"}) {
    CHECK_THROWS_WITH(merged(std::string("riposte-match-2,,a,b,0,3,3,0,0,0,0,0,0,0,") + result),
                      Contains("rows.csv:1: result is"));
  }
}

TEST_CASE("a draw that the game's own winner calls is a draw for all") {
  struct Drawn : Bids {
    std::optional<Player> winner(const State&) const { return std::nullopt; }
  };
  const auto game = riposte::play_game(Drawn{}, {}, {"low", always(0)}, {"high", always(2)});
  CHECK(game.result == GameResult::draw);
  CHECK(game.shared_by == 0);
}

TEST_CASE("a repetition is a draw, unless the game is over") {
  const riposte::Contestant<Shuffle> shuffler("shuffler", always(0));
  const MatchSummary summary(riposte::play_match(Shuffle{}, 0, shuffler, shuffler, {.games = 1}));
  CHECK(summary.draws() == 1);
  CHECK(summary.mean_score() == 0);
  CHECK(summary.effort()[0].moves == 3);
  CHECK(riposte::play_game(Shuffle{.last = 6}, 0, shuffler, shuffler).result == GameResult::win);

  std::istringstream in("0\n0\n0\n0\n");
  std::ostringstream out;
  CHECK(riposte::play_against(Shuffle{}, 0, always(0), in, out) == 6);
  CHECK(out.str().ends_with("It is a draw.\n"));
}

TEST_CASE("the mean score's interval is Student's, over deals") {
  const auto interval = [](std::initializer_list<double> scores, double offset = 0) {
    MatchRecord match{.identity = {.teams = 2, .games_per_deal = 2}};
    for (const double score : scores)
      match.games.push_back({.index = std::ssize(match.games), .score = offset + score});
    return MatchSummary(match).mean_score_interval();
  };
  // The deals' means are 1 to 5, however much luck each gives to one seat.
  for (const double offset : {0.0, 1e10}) {
    const auto five = interval({101, -99, 2, 2, -47, 53, 4, 4, 0, 10}, offset);
    CHECK(five.value == offset + 3);
    CHECK(five.upper - five.value == Approx(2.7764 * std::sqrt(0.5)).epsilon(1e-3));
    CHECK(five.value - five.lower == Approx(five.upper - five.value));
  }
  CHECK(interval({0, 0, 2, 2}).upper == Approx(1 + 12.7062));

  constexpr double infinity = std::numeric_limits<double>::infinity();
  CHECK(interval({}) == riposte::Estimate{0, -infinity, infinity});
  CHECK(interval({1, 3}) == riposte::Estimate{2, -infinity, infinity});
  CHECK(interval({1, 3, infinity, 0}) == riposte::Estimate{infinity, -infinity, infinity});
}

TEST_CASE("any score is read back as it was written") {
  using Limits = std::numeric_limits<double>;
  for (const double score : {0.1, -2.5e-7, Limits::max(), Limits::denorm_min(), Limits::infinity(),
                             -Limits::infinity()}) {
    CHECK(merged(riposte::match_row({}, {.score = score})).games.at(0).score == score);
  }
  for (const std::string score : {"", "1x", "1 2", "1e999"}) {
    CHECK_THROWS_WITH(merged("riposte-match-2,,a,b,0,2,2,0,0," + score + ",0,0,0,0,win"),
                      Contains("not a plain number"));
  }
}

TEST_CASE("a stored file of version 1 gives the totals that it gave then") {
  const MatchRecord match = stored_match();
  CHECK(match.identity == riposte::MatchIdentity{"three bids", {"new", "old"}, 5, 3, 3, true});
  CHECK(match.games.at(1) == riposte::GameRecord{1, 1, GameResult::win, 2, {{{1, 111}, {2, 180}}}});
  const MatchSummary summary(match);
  CHECK(summary.wins() == 2);
  CHECK(summary.losses() == 4);
  CHECK(summary.draws() == 6);
  CHECK(summary.win_rate().value == Approx(1.0 / 3));
  CHECK(summary.win_rate().lower == Approx(0.130648388));
  CHECK(summary.mean_score() == 1.25);

  std::ostringstream file;
  file << std::ifstream(STORED_ROWS).rdbuf();
  CHECK(std::string(riposte::match_header) + '\n' + rows_of(match) == file.str());
}

TEST_CASE("versions merge, unless a draw of version 1 may be a loss") {
  const std::string newer = "riposte-match-2,three bids,new,old,5,3,3,12,0,0,1,1,2,2,loss\n";
  MatchRecord older = stored_match();
  CHECK_THROWS_WITH(merged(newer + rows_of(older)),
                    Contains("rows.csv:8: this draw of version 1 may be a loss"));
  older.games.resize(6);
  CHECK(merged(rows_of(older) + newer).games.size() == 7);
  CHECK(MatchSummary(merged("riposte-match-1,,a,b,0,2,2,0,0,0,0,0,0,0,draw\n"
                            "riposte-match-2,,a,b,0,2,2,1,1,0,0,0,0,0,win\n"))
            .win_rate()
            .value == 0.75);
}

}  // namespace
