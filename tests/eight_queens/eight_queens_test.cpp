#include <algorithm>
#include <cstddef>
#include <iterator>
#include <set>
#include <string>

#include <doctest/doctest.h>

#include "eight_queens/text.hpp"

namespace eight_queens {
namespace {

bool one_move_apart(const Board& from, const Board& to) {
  int moved = 0;
  for (std::size_t column = 0; column < size; ++column)
    moved += from.rows()[column] != to.rows()[column];
  return moved == 1;
}

bool is_stuck(const Board& board) {
  return std::ranges::min(board.neighbours()).attacks() >= board.attacks();
}

TEST_CASE("attacks are counted by pairs, and the puzzle has 92 solutions") {
  CHECK(Board({0, 0, 0, 0, 0, 0, 0, 0}).attacks() == 28);
  CHECK(Board({4, 5, 6, 3, 4, 5, 6, 5}).attacks() == 17);
  Rows rows{0, 1, 2, 3, 4, 5, 6, 7};
  const Boards neighbours = Board(rows).neighbours();
  CHECK(std::set(neighbours.begin(), neighbours.end()).size() == 56);
  int solutions = 0;
  while (std::ranges::next_permutation(rows).found) solutions += Board(rows).solved();
  CHECK(solutions == 92);
}

TEST_CASE("from the same two boards, the beam solves what two climbs do not") {
  const auto [climbing, beam] = find_contrast(riposte::Rng(3));
  Boards starts;
  for (std::size_t at = 0; at < climbing.stages.size(); ++at) {
    const Board board = climbing.stages[at].best();
    if (climbing.stages[at].time == 0) starts.push_back(board);
    CHECK_FALSE(board.solved());
    const bool ends = at + 1 == climbing.stages.size() || climbing.stages[at + 1].time == 0;
    CHECK(is_stuck(board) == ends);
    if (!ends) CHECK(climbing.stages[at + 1].best() == std::ranges::min(board.neighbours()));
  }
  REQUIRE(starts.size() == 2);
  CHECK(beam.stages.front().boards == starts);
  CHECK(beam.end().solved());
  for (std::size_t at = 1; at < beam.stages.size(); ++at) {
    std::set<Board> pool;
    for (const Board& board : beam.stages[at - 1].boards) {
      for (const Board& neighbour : board.neighbours()) pool.insert(neighbour);
    }
    CHECK(beam.stages[at].boards == Boards{*pool.begin(), *std::next(pool.begin())});
  }
}

TEST_CASE("the annealing run solves the puzzle, and each step to a worse board is marked") {
  const Run run = find_annealing_run(riposte::Rng(3));
  const std::string text = annealing_text(run, short_schedule);
  CHECK(run.end().solved());
  CHECK(run.stages.back().time <= short_schedule.steps);
  int worse = 0;
  for (std::size_t at = 1; at < run.stages.size(); ++at) {
    CHECK(one_move_apart(run.stages[at - 1].best(), run.stages[at].best()));
    worse += run.stages[at].best().attacks() > run.stages[at - 1].best().attacks();
  }
  CHECK(worse > 0);
  CHECK(std::ranges::count(text, 'W') == worse);
  CHECK(static_cast<std::size_t>(std::ranges::count(text, 'Q')) == size * run.stages.size());
}

TEST_CASE("annealing takes no worse board when frozen, and every board when hot") {
  riposte::Rng rng(1);
  const Run frozen = simulated_annealing(Board::random(rng), {1e-9, 1, 200}, rng);
  for (std::size_t at = 0; at < frozen.stages.size(); ++at) CHECK(rise(frozen, at) <= 0);
  CHECK(simulated_annealing(Board::random(rng), {1e9, 1, 200}, rng).stages.size() == 201);
}

TEST_CASE("one climb solves about a seventh of the boards, and the longer searches most") {
  const auto rate = [](std::size_t method, unsigned trials) {
    return measure(methods.at(method), trials, 1).success_rate;
  };
  const double single = rate(0, 300);
  CHECK(single > 0.08);
  CHECK(single < 0.22);
  for (const std::size_t method : {2U, 4U, 5U, 6U}) CHECK(rate(method, 10) >= 0.5);
}

}  // namespace
}  // namespace eight_queens
