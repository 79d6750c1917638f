#pragma once

#include <cstddef>

#include <riposte/engine/averager.hpp>
#include <riposte/engine/decision.hpp>
#include <riposte/engine/node.hpp>

namespace riposte::detail {

/// Searches the last few moves before the horizon as the textbook would: in the order listed,
/// with no table. A state then costs a fraction of what it does in the searcher.
template <class Judge, class Searcher>
class Skimmer {
  using G = typename Judge::Game;
  using State = StateOf<G>;
  using Move = MoveOf<G>;
  using Ranks = typename Judge::Ranks;
  using Rank = typename Judge::Rank;
  using Found = Finding<Rank>;

 public:
  /// `paid` is the state's place, less the cost of its move.
  [[nodiscard, gnu::always_inline]] static Found search(Searcher& searcher, State& state,
                                                        Place paid, int side, Window<Rank> window) {
    if constexpr (Judge::averages) {
      if (side == 0) return average<true>(searcher, state, paid);
    }
    return side > 0 ? deep_decision<1>(searcher, state, paid, window)
                    : deep_decision<-1>(searcher, state, paid, window);
  }

 private:
  template <int Side>
  [[nodiscard, gnu::noinline, gnu::flatten]] static Found deep_decision(Searcher& searcher,
                                                                        State& state, Place paid,
                                                                        Window<Rank> window) {
    searcher.check_room(paid);
    if (paid.depth == 0) return decision<true>(searcher, state, paid, Side, window);
    return decision<false>(searcher, state, paid, Side, window);
  }

  template <bool Leaves>
  [[nodiscard, gnu::always_inline]] static Found decision(Searcher& searcher, State& state,
                                                          Place paid, int side,
                                                          Window<Rank> window) {
    Decision<Ranks> decision(side, window);
    std::size_t index = 0;
    searcher.judge().with_moves(state, [&](const auto& moves) __attribute__((always_inline)) {
      for (const Move& move : searcher.walker().steady(moves)) {
        const Found found = follow<Leaves, true>(searcher, state, move, paid.after<G>(index++),
                                                 decision.outer_window());
        if (decision.offer(found, 0) || searcher.stopped()) break;
      }
    });
    if (index == 0) fail_no_moves();
    return decision.finding();
  }

  template <bool Paid>
  [[nodiscard, gnu::noinline, gnu::flatten]] static Found average(Searcher& searcher, State& state,
                                                                  Place paid) {
    constexpr Window<Rank> open{-Ranks::infinity, Ranks::infinity};
    searcher.check_room(paid);
    const bool weighted = searcher.judge().game().to_move(state) == chance;
    RankAverage<Judge> sum(weighted);
    unsigned doubt = 0;
    std::size_t index = 0;
    const auto add = [&](const Move& move, double probability) __attribute__((always_inline)) {
      const Found found = follow<false, Paid>(searcher, state, move, paid.after<G>(index++), open);
      sum.add(found.rank, probability);
      doubt |= found.doubt;
    };
    if (!weighted) {
      for (const Move& move : searcher.walker().moves(state)) add(move, 1);
    } else if constexpr (HasOutcomes<G>) {
      for (const Outcome<Move>& outcome : searcher.walker().outcomes(state))
        add(outcome.move, outcome.probability);
    } else {
      fail_no_outcomes();
    }
    return searcher.stopped() ? Found{0} : Found{sum.rank(), doubt};
  }

  /// Moves that use no depth can go on for long, and need the table. So they go back to the
  /// searcher, but for one chance move after a move that was `Paid` for.
  template <bool Leaf, bool Paid>
  [[nodiscard, gnu::always_inline]] static Found follow(Searcher& searcher, State& state,
                                                        const Move& move, Place place,
                                                        Window<Rank> window) {
    if (searcher.must_stop()) return {0};
    if (Leaf) place.depth = 0;
    return searcher.walker().visit(state, move, [&](State& child) __attribute__((always_inline)) {
      return searcher.search(child, place, window, [&]() __attribute__((always_inline)) -> Found {
        const G& game = searcher.judge().game();
        const Player mover = game.to_move(child);
        const Place paid = place.less(depth_cost(game, child, mover));
        const int side = searcher.judge().side(mover);
        if constexpr (Judge::averages && Paid) {
          if (mover == chance && paid.depth == place.depth)
            return average<false>(searcher, child, paid);
        }
        const bool skims = paid.depth < place.depth ? side != 0 || Judge::averages
                                                    : side != 0 && searcher.skims_solve(place);
        if (Judge::has_value_bounds || !skims) return searcher.expand(child, place, window);
        return search(searcher, child, paid, side, window);
      });
    });
  }
};

}  // namespace riposte::detail
