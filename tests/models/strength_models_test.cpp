#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <initializer_list>
#include <ranges>

#include <riposte/tools/check_game.hpp>
#include <riposte/tools/perft.hpp>

#include "chess/notation.hpp"
#include "hobby_engine.hpp"
#include "models/ataxx.hpp"
#include "models/breakthrough.hpp"
#include "models/hex.hpp"
#include "models/kalah.hpp"
#include "models/othello.hpp"
#include "models/ultimate.hpp"
#include "montecarlo/rave.hpp"

namespace {

using bench::HobbyEngine;
using models::Ataxx;
using models::Breakthrough;
using models::Hex;
using models::Kalah;
using models::Othello;
using models::Ultimate;
using models::UltimateInPlace;

template <class Game>
void check_promises(const Game& game, const typename Game::State& start) {
  const auto report = riposte::check_game(game, start, {.calls = 100'000});
  CHECK_MESSAGE(report.ok(), report);
}

template <class Game>
typename Game::State after(const Game& game, std::initializer_list<int> moves) {
  typename Game::State state;
  for (const int move : moves) state = game.next(state, static_cast<typename Game::Move>(move));
  return state;
}

/// Whether player 0 joins its edges, by a walk over rows and columns.
template <int Size>
bool joins_rows(std::uint64_t stones, int row, int column) {
  if (row < 0 || column < 0 || column >= Size) return false;
  const std::uint64_t cell = std::uint64_t{1} << (Size * row + column);
  if ((stones & cell) == 0) return false;
  const std::array<std::array<int, 2>, 6> steps{
      {{1, 0}, {1, -1}, {0, 1}, {0, -1}, {-1, 0}, {-1, 1}}};
  return row == Size - 1 || std::ranges::any_of(steps, [&](const auto& step) {
           return joins_rows<Size>(stones ^ cell, row + step[0], column + step[1]);
         });
}

template <int Size>
void check_hex_winners() {
  const Hex<Size> game;
  riposte::Rng rng;
  for (int round = 0; round < 200; ++round) {
    typename Hex<Size>::State state;
    while (!game.is_over(state)) {
      state = game.next(state, riposte::random_move(game, state, rng));
      // Mirrored in the long diagonal, player 1 joins rows too.
      std::uint64_t stones = 0;
      for (const int cell : riposte::BitMoves<int>{state.stones[state.turn == 1 ? 0 : 1]})
        stones |= std::uint64_t{1} << (state.turn == 1 ? cell : cell % Size * Size + cell / Size);
      const bool joined = std::ranges::any_of(std::views::iota(0, Size), [&](int column) {
        return joins_rows<Size>(stones, 0, column);
      });
      REQUIRE(game.score(state, 1 - state.turn) == (joined ? 1 : 0));
    }
  }
}

}  // namespace

TEST_CASE("the models for strength keep their promises") {
  check_promises(Othello{}, {});
  check_promises(Kalah{}, Kalah::start(6));
  check_promises(Breakthrough{}, {});
  check_promises(Ataxx{}, {});
  check_promises(UltimateInPlace{}, {});
}

TEST_CASE("the models for strength have the known numbers of leaves") {
  CHECK(riposte::perft(Othello{}, {}, 7) == 55'092);
  CHECK(riposte::perft(Kalah{}, Kalah::start(4), 6) == 23'233);
  CHECK(riposte::perft(Breakthrough{}, {}, 3) == 11'132);
  CHECK(riposte::perft(Ataxx{}, {}, 4) == 155'888);
  CHECK(riposte::perft(Ultimate{}, {}, 5) == 473'256);
}

TEST_CASE("Othello: a player with no placement passes") {
  const Othello game;
  const Othello::State state{.mover = 0b010, .waiter = 0b001};
  REQUIRE_FALSE(game.is_over(state));
  REQUIRE(*game.moves(state).begin() == Othello::pass);
  const auto end = game.next(game.next(state, Othello::pass), 2);
  CHECK(game.is_over(end));
  CHECK(game.score(end, 1) == Othello::win + 3);
}

TEST_CASE("Hex: a game ends when a chain joins two edges") {
  check_hex_winners<3>();
  check_hex_winners<8>();
}

TEST_CASE("Ultimate Tic-Tac-Toe: a player who is sent to a closed board may use any other") {
  const Ultimate game;
  // Player 1 takes the middle row of board 0, and is then sent there.
  const auto state = after(game, {9, 3, 27, 4, 36, 5, 45});
  CHECK(state.won[1] == 1);
  CHECK(game.moves(state).size() == 8 * 9 - 4);
}

TEST_CASE("Ultimate Tic-Tac-Toe: three boards in a row win") {
  const Ultimate game;
  const Ultimate::State state{
      .marks = {{{0007, 0007, 0003}}}, .won = {0003}, .open = 0774, .allowed = 0004};
  CHECK_FALSE(game.is_over(game.next(state, 21)));
  CHECK(game.is_over(game.next(state, 20)));
  CHECK(game.score(game.next(state, 20), 0) == 1);
}

TEST_CASE("the RAVE baseline opens a small Hex board on its winning diagonal") {
  bench::Rave rave(Hex<4>{});
  riposte::Rng rng;
  for (int round = 0; round < 5; ++round) {
    const int cell = rave.search({}, {.iterations = 3000}, rng);
    CHECK(cell / 4 + cell % 4 == 3);
  }
}

TEST_CASE("the hobby engine finds a win that needs two moves in a row") {
  // Pit 5 earns another move, and pit 0 then captures the seeds opposite pit 1.
  const Kalah::State state{{1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 9, 0, 9}};
  const auto found = HobbyEngine(Kalah{}, {}, 10).search(state, {.nodes = 1000});
  CHECK(found.move == 5);
  CHECK(found.value == HobbyEngine<Kalah>::win - 2);
}

TEST_CASE("the hobby engine gives up a queen to mate, and remembers how") {
  const auto state = chess::read_fen("r6k/6pp/7N/8/8/1Q6/8/6K1 w - -");
  HobbyEngine engine(chess::Chess{}, {.futility = 120}, 12);
  const auto found = engine.search(state, {.nodes = 20'000});
  CHECK(chess::move_text(*found.move) == "b3g8");
  CHECK(found.value == HobbyEngine<chess::Chess>::win - 3);
  CHECK(engine.search(state, {.nodes = 20'000}).nodes < found.nodes);
}

TEST_CASE("the hobby engine keeps to its limits") {
  HobbyEngine engine(Othello{}, {}, 14);
  CHECK(engine.search({}, {.nodes = 3000}).nodes == 3000);
  CHECK(engine.search({}, {.time = std::chrono::seconds{0}}).nodes == 128);
}
