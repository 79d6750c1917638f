#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>

#include <riposte/core/deal.hpp>

#include "support/errors.hpp"

namespace {

using riposte::Rng;
using Cards = std::uint64_t;
using Hands = std::array<Cards, 5>;
using Sizes = std::array<int, 5>;

struct Problem {
  Cards cards = 0;
  Sizes sizes{};
  Hands cannot_hold{};

  [[nodiscard]] auto deal(Rng& rng) const { return riposte::deal(cards, sizes, cannot_hold, rng); }
};

/// Tries every place for every card, the stock included.
void list_deals(const Problem& left, Hands hands, std::map<Hands, int>& deals) {
  if (left.cards == 0) {
    if (left.sizes == Sizes{}) deals[hands] = 0;
    return;
  }
  const Cards card = std::bit_floor(left.cards);
  Problem rest = left;
  rest.cards ^= card;
  list_deals(rest, hands, deals);
  for (std::size_t hand = 0; hand < hands.size(); ++hand) {
    if (rest.sizes[hand] == 0 || (rest.cannot_hold[hand] & card) != 0) continue;
    --rest.sizes[hand];
    hands[hand] ^= card;
    list_deals(rest, hands, deals);
    hands[hand] ^= card;
    ++rest.sizes[hand];
  }
}

/// Six cards, in suits of one or of three, so that either classes or hands are the more numerous.
Problem random_problem(Rng& rng) {
  Problem problem{.cards = 077};
  const bool by_suits = rng.below(2) == 0;
  int left = 6;
  for (std::size_t hand = 0; hand < 5; ++hand) {
    problem.sizes[hand] = rng.below(std::min(left, 2) + 1);
    left -= problem.sizes[hand];
    const Cards half = rng();
    problem.cannot_hold[hand] = by_suits ? Cards{07} << 3 * rng.below(3) : half & rng();
  }
  return problem;
}

Cards suit(int index) { return Cards{0x1fff} << 13 * index; }

}  // namespace

TEST_CASE("deal draws every deal that enumeration finds, equally often, and no other") {
  Rng rng(1);
  int impossible = 0;
  double chi_squared = 0;
  double freedom = 0;
  for (int round = 0; round < 100; ++round) {
    const Problem problem = random_problem(rng);
    std::map<Hands, int> deals;
    list_deals(problem, {}, deals);
    REQUIRE(problem.deal(rng).has_value() == !deals.empty());
    if (deals.empty()) {
      ++impossible;
      continue;
    }
    constexpr std::size_t each = 20;
    for (std::size_t draw = 0; draw < each * deals.size(); ++draw) ++deals.at(*problem.deal(rng));
    for (const auto& [hands, times] : deals) {
      REQUIRE(times > 0);
      chi_squared += std::pow(times - double{each}, 2) / each;
    }
    freedom += static_cast<double>(deals.size() - 1);
  }
  CHECK(impossible > 5);
  CHECK(std::abs(chi_squared - freedom) < 4 * std::sqrt(2 * freedom));
}

TEST_CASE("deal stays uniform in a table large enough to need its memo") {
  // Each of four hands lacks its own suit, so by symmetry it holds a third of each other one.
  const Problem problem{.cards = 0x3f'3f'3f'3f,
                        .sizes = {6, 6, 6, 6},
                        .cannot_hold = {0xff, 0xff00, 0xff'0000, 0xff00'0000}};
  Rng rng(2);
  constexpr int draws = 200;
  std::array<std::array<int, 4>, 4> held{};
  for (int draw = 0; draw < draws; ++draw) {
    const Hands hands = *problem.deal(rng);
    REQUIRE((hands[0] | hands[1] | hands[2] | hands[3]) == problem.cards);
    for (std::size_t cell = 0; cell < 16; ++cell)
      held[cell / 4][cell % 4] += std::popcount(hands[cell / 4] & problem.cannot_hold[cell % 4]);
  }
  for (std::size_t cell = 0; cell < 16; ++cell) {
    const int expected = cell / 4 == cell % 4 ? 0 : 2 * draws;
    CHECK(std::abs(held[cell / 4][cell % 4] - expected) <= expected / 8);
  }
}

TEST_CASE("deal finds the one deal that voids leave, and sees when they leave none") {
  Problem problem{.cards = suit(0) | suit(1) | suit(2),
                  .sizes = {13, 13, 13},
                  .cannot_hold = {suit(1) | suit(2), suit(2)}};
  Rng rng;
  CHECK(problem.deal(rng) == Hands{suit(0), suit(1), suit(2)});
  problem.cannot_hold[2] = Cards{1} << 30;
  CHECK_FALSE(problem.deal(rng));
  CHECK(Problem{}.deal(rng) == Hands{});
}

TEST_CASE("deal takes a pack of more than 64 cards as a bitset") {
  using Pack = std::bitset<160>;
  const Pack upper = ~Pack{} << 100;
  Rng rng;
  const auto hands = riposte::deal(~Pack{}, std::array{50, 90}, std::array{~upper, upper}, rng);
  REQUIRE(hands);
  CHECK(((*hands)[0] & upper).count() == 50);
  CHECK(((*hands)[1] & ~upper).count() == 90);
}

TEST_CASE("deal names a size that cannot be") {
  Rng rng;
  CHECK(games::fails_with("hand 1 is to get -1 cards",
                          [&] { return Problem{07, {1, -1}}.deal(rng); }));
  CHECK(games::fails_with("hand 2 is to get 2 cards, and 1 are left",
                          [&] { return Problem{07, {1, 1, 2}}.deal(rng); }));
}
