#pragma once

#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include <boost/hana/tuple.hpp>

#include <riposte/core/evaluator.hpp>

#include "crazy_eights/baseline.hpp"
#include "gridworld/baseline.hpp"
#include "gridworld/layout.hpp"
#include "models/connect_four.hpp"
#include "models/gomoku.hpp"
#include "models/ludo.hpp"
#include "models/pig.hpp"
#include "models/whist.hpp"
#include "plain_searches.hpp"
#include "support/tic_tac_toe.hpp"

namespace bench {

/// The depths to time: for the searches that visit every state, and for those that prune.
struct Depths {
  std::vector<int> full;
  std::vector<int> pruned;
};

/// A position to search. `ByHand` holds the hand-written searches of its model.
template <riposte::GameConcept G, class ByHand = PlainSearch<G>, class E = riposte::GameScore>
struct Subject {
  using Game = G;

  std::string name;
  G game;
  riposte::StateOf<G> start;
  Depths depths;
  E evaluator{};

  [[nodiscard]] ByHand by_hand() const { return ByHand{game}; }
};

struct GridByHand {
  const gridworld::Game& game;

  auto minimax(const gridworld::State& root, int depth) const {
    return gridworld::baseline::minimax(game, root, depth);
  }
  auto alpha_beta(const gridworld::State& root, int depth) const {
    return gridworld::baseline::alpha_beta(game, root, depth);
  }
  auto expectiminimax(const gridworld::State& root, int depth) const {
    return gridworld::baseline::expectiminimax(game, root, depth);
  }
};

struct CrazyEightsByHand {
  const crazy_eights::Game& game;

  riposte::SearchResult<crazy_eights::Move, int> alpha_beta(const crazy_eights::State& root,
                                                            int depth) const {
    const auto found = crazy_eights::baseline::alpha_beta(root, depth);
    return {found.move, found.value, {found.expanded}};
  }
};

inline Subject<gridworld::Game, GridByHand> maze(const std::string& layout, Depths depths) {
  const gridworld::Game game(gridworld::load_layout(layout));
  return {layout, game, game.start(), std::move(depths)};
}

inline auto subjects() {
  using namespace crazy_eights;
  const std::vector<int> one_to_eight{1, 2, 3, 4, 5, 6, 7, 8};
  const models::Ludo ludo;
  const models::Whist whist;
  riposte::Rng rng(1);
  const State eights = Game::deal(rng);
  return boost::hana::make_tuple(
      maze("minimaxClassic", {one_to_eight, one_to_eight}), maze("smallClassic", {{10}, {12}}),
      maze("originalClassic", {{5}, {6}}),
      Subject<Game, CrazyEightsByHand, SoonerIsBetter>{"crazy_eights", {}, eights, {{10}, {6, 18}}},
      Subject<games::TicTacToe>{"tic_tac_toe", {}, {}, {{9}, {9}}},
      Subject<connect_four::Rules>{"connect_four_bare", {}, {}, {{8}, {13}}},
      Subject<models::KeyedConnectFour>{"connect_four_keyed", {}, {}, {{8}, {10}}},
      Subject<models::Pig>{"pig", {}, {}, {{9}, {}}},
      Subject<models::Gomoku>{"gomoku", {}, {}, {{2}, {3}}},
      Subject<models::Ludo>{
          "ludo", ludo, ludo.next(ludo.start(), {models::Ludo::Action::roll, 6}), {{7}, {}}},
      Subject<models::Whist>{"whist", whist, whist.deal(rng), {{10}, {8, 16}}});
}

}  // namespace bench
