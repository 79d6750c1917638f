#include <algorithm>
#include <array>
#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include <riposte/tools/check_game.hpp>

#include "../../bench/crazy_eights/baseline.hpp"
#include "any_text.hpp"
#include "crazy_eights/players.hpp"
#include "crazy_eights/strong/belief.hpp"
#include "crazy_eights/strong/playout.hpp"
#include "crazy_eights/strong/strong.hpp"

using namespace crazy_eights;
using riposte::Rng;

namespace {

constexpr Game game;

State state_of(const std::string& text) { return std::get<State>(*read_position(text)); }
View view_of(const std::string& text) { return std::get<View>(*read_position(text)); }

/// Player 0 is to move, on the five of spades.
State endgame(const std::string& deck, const std::string& other, const std::string& hand) {
  return state_of("(" + deck + ", " + other + ", (4, 0, " + hand + ", [(1, 4, 0, 0)]))");
}

State after(State state, std::initializer_list<const char*> moves) {
  for (const char* move : moves) game.apply(state, read_move(move, state.table));
  return state;
}

std::string listed_moves(const State& state) {
  std::string text;
  for (const Move move : game.moves(state)) text += move_sign(move) + ';';
  return text;
}

/// Some way into a game between rule players, with a choice to make.
State midgame(Rng& rng, int moves) {
  while (true) {
    State state = Game::deal(rng, rng.below(2));
    for (int made = 0; made < moves && !game.is_over(state); ++made) {
      game.apply(state, rule_of_thumb(state.table));
    }
    if (!game.is_over(state) && state.table.plays() != 0) return state;
  }
}

}  // namespace

TEST_CASE("a play matches the suit or the rank or is an eight, and the pick-up comes last") {
  const State state = endgame("[40, 41]", "[30, 29]", "[0, 12, 17, 18, 33]");
  CHECK(listed_moves(state) == "as;ks;5h;8d s;8d h;8d d;8d c;draw;");
  CHECK(listed_moves(after(state, {"8d d"})) == "4d;5d;draw;");
  CHECK(listed_moves(after(state, {"8d s"})) == "draw;");
  const State richest = endgame("[40]", "[41]", "[0,1,2,3,5,6,7,8,9,10,11,12, 17,30,43, 20,33,46]");
  CHECK(game.moves(richest).size() == most_moves);
}

TEST_CASE("a jack keeps the turn, and a pick-up takes the top of the deck and passes it") {
  const State state = after(endgame("[40, 41]", "[30]", "[10, 18]"), {"js", "draw"});
  CHECK(state.table.hand(0) == (just(18) | just(40)));
  CHECK(state.table.turn == 1);
}

TEST_CASE("twos pile up, only a two answers one, and nothing answers the queen of spades") {
  const State start = endgame("[42, 43, 44, 45, 47, 48, 49]", "[2, 7, 14, 24]", "[1, 11, 27]");
  CHECK(listed_moves(after(start, {"2s"})) == "2h;draw;");
  CHECK(after(start, {"2s", "draw"}).table.size(1) == 6);
  const State paid = after(start, {"2s", "2h", "2d", "draw"});
  CHECK(paid.table.size(1) == 3 + 6);
  CHECK(paid.table.debt == 0);
  CHECK(after(start, {"2s", "draw", "2d"}).table.debt == 2);
  CHECK(listed_moves(after(start, {"qs"})) == "draw;");
  CHECK(after(start, {"qs", "draw"}).table.size(1) == 4 + 5);
}

TEST_CASE("an empty hand wins; on an empty deck, fewer cards and then the lowest card") {
  const auto winner = [](const State& state) {
    REQUIRE(game.is_over(state));
    return riposte::winner(game, state).value();
  };
  CHECK(winner(after(endgame("[40]", "[14]", "[1]"), {"2s"})) == 0);
  CHECK(winner(after(endgame("[40]", "[0]", "[30]"), {"draw"})) == 1);
  CHECK(winner(after(endgame("[40]", "[31, 32]", "[30]"), {"draw"})) == 0);
  CHECK(winner(after(endgame("[40]", "[29, 32]", "[30]"), {"draw"})) == 1);
  CHECK(after(endgame("[40, 41]", "[0]", "[11, 30]"), {"qs", "draw"}).table.size(1) == 3);
}

TEST_CASE("the model keeps the library's promises") {
  Rng rng(1);
  for (const State& start : {Game::deal(rng), endgame("[40, 1, 11]", "[7, 14]", "[10, 27, 5]")}) {
    const auto report = riposte::check_game(game, start, {.calls = 200'000});
    INFO(riposte::to_text(report));
    CHECK(report.ok());
  }
}

TEST_CASE("samples vary, conserve the cards and keep what is seen") {
  Rng rng(2);
  const State real = midgame(rng, 12);
  const View view = game.view(real, real.table.turn);
  constexpr int samples = 10'000;
  std::set<Pile> decks;
  std::array<int, card_count> held{};
  for (int taken = 0; taken < samples; ++taken) {
    const State state = game.sample(view, rng);
    REQUIRE(test::is_sound(state));
    REQUIRE(game.view(state, view.viewer) == view);
    decks.insert(state.deck);
    for_each_card(state.table.hand(1 - view.viewer),
                  [&](Card card) { ++held[static_cast<std::size_t>(card)]; });
  }
  CHECK(decks.size() == samples);
  const double fair = 1.0 * samples * view.table.size(1 - view.viewer) / test::count(view.unseen);
  for_each_card(view.unseen, [&](Card card) {
    CHECK(held[static_cast<std::size_t>(card)] == doctest::Approx(fair).epsilon(0.12));
  });
}

TEST_CASE("vote agrees with the search written by hand") {
  Rng rng(3);
  for (int moves = 0; moves < 30; moves += 3) {
    const State state = midgame(rng, moves);
    const auto generic = riposte::alpha_beta(game, state, {.depth = 6}, SoonerIsBetter{});
    const baseline::Found own = baseline::alpha_beta(state, 6);
    CHECK(CrazyEight{}.move_perfect_knowledge(state) == own.move);
    CHECK(generic.value == own.value);
    CHECK(generic.stats.expanded == own.expanded);
    const View view = game.view(state, state.table.turn);
    CHECK(computer_named("vote").move(view, moves) == baseline::vote(view, {.seed = moves}).move);
  }
}

TEST_CASE("vote takes the soonest win") {
  // The six of spades comes first and wins too, but two moves later.
  const State state = endgame("[26, 28, 29, 31, 32]", "[45, 47]", "[5, 10]");
  CHECK(CrazyEight{}.move_perfect_knowledge(state) == play_of(10));
}

TEST_CASE("the rule player follows its rules") {
  const auto choice = [](const std::string& hand) {
    return move_sign(rule_of_thumb(endgame("[40]", "[41]", hand).table));
  };
  CHECK(choice("[0, 1, 10, 11]") == "js");
  CHECK(choice("[0, 1, 11]") == "qs");
  CHECK(choice("[0, 1]") == "2s");
  CHECK(choice("[0, 7, 17, 18]") == "5h");
  CHECK(choice("[7, 18, 28, 29]") == "8s d");
  CHECK(choice("[18]") == "draw");
}

TEST_CASE("no player peeks, and a seed fixes each answer") {
  Rng rng(4);
  for (const std::string& name : computer_names()) {
    CAPTURE(name);
    const State real = midgame(rng, 10);
    const Player mover = real.table.turn;
    const State swapped = game.sample(game.view(real, mover), rng);
    REQUIRE(swapped.table.hands != real.table.hands);
    const Move move = computer_named(name).move(game.view(real, mover), 7);
    CHECK(test::is_legal(real.table, move));
    CHECK(computer_named(name).move(game.view(swapped, mover), 7) == move);
  }
}

TEST_CASE("with perfect knowledge, strong keeps every forced win") {
  Rng rng(5);
  int narrow_wins = 0;
  for (int tried = 0; tried < 300; ++tried) {
    State state = midgame(rng, 20);
    if (state.table.size(0) + state.table.size(1) > 9) continue;
    state.table.deck_size = std::min<std::uint8_t>(state.table.deck_size, 5);
    const auto exact = riposte::alpha_beta(game, state, {.all_moves = true}, SoonerIsBetter{});
    if (exact.value < 0) continue;
    const Move move = strong_move_perfect_knowledge(state);
    for (const auto& root : exact.root_moves) {
      if (root.move == move) CHECK(root.value > 0);
    }
    narrow_wins += exact.root_moves.front().value < 0 ? 1 : 0;
  }
  CHECK(narrow_wins >= 5);
}

TEST_CASE("the weights fit the features") {
  // Weights that were trained on other features still compile, but play badly.
  const auto share_won = [](const Policy* own, const Policy* other) {
    constexpr int games = 1000;
    Rng rng(7);
    int won = 0;
    for (int played = 0; played < games; ++played) {
      Playout playout = Playout::deal(rng);
      const Table& table = playout.situation.table;
      while (!table.is_over()) {
        playout.play(move_by(table.turn == 0 ? own : other, playout.situation, rng));
      }
      won += table.winner() == 0 ? 1 : 0;
    }
    return 1.0 * won / games;
  };
  CHECK(share_won(&hasty, nullptr) > 0.87);
  CHECK(share_won(&careful, &hasty) > 0.66);
  CHECK(share_won(&against_random, nullptr) > 0.95);
}

TEST_CASE("guesses fit the view, and a pick-up makes the suit unlikely") {
  const View view =
      view_of("(4, 0, [13, 15, 16, 28, 29, 41, 42, 44], [(0, 4, 0, 0), (1, 0, 0, 1)])");
  Rng rng(6);
  const std::vector<Guess> guesses = Belief(view, styles, rng).guesses(100'000, rng);
  int spades = 0;
  std::set<Cards> hands;
  for (const Guess& guess : guesses) {
    REQUIRE(test::count(guess.hand) == 9);
    REQUIRE((guess.hand & ~view.unseen) == 0);
    spades += test::count(guess.hand & whole_suit(0));
    hands.insert(guess.hand);
  }
  CHECK(hands.size() > guesses.size() / 2);
  // A uniform sample holds 9 * 12 / 43 = 2.5.
  CHECK(spades / static_cast<double>(guesses.size()) < 1.6);
}

TEST_CASE("a hint gives every move a chance, and a sure win all of it") {
  const State state = endgame("[26, 28, 29]", "[2]", "[5, 10]");
  const std::vector<WinningChance> chances =
      winning_chances(game.view(state, 0), Manner::careful, 1);
  REQUIRE(chances.size() == 3);
  CHECK(chances.front().chance == 1);
  CHECK(chances.back().move == Move::pick_up);
  // The other player goes out at once with the three of spades, which is one of four unseen cards.
  CHECK(chances.back().chance < 0.8);

  const auto careless = winning_chances(game.view(state, 0), Manner::random, 1);
  CHECK(careless.back().chance > chances.back().chance + 0.05);
}
