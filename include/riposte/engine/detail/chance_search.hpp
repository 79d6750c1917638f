#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <riposte/core/detail/config.hpp>
#include <riposte/engine/detail/chance.hpp>
#include <riposte/engine/detail/move_order.hpp>
#include <riposte/engine/detail/node.hpp>
#include <riposte/engine/detail/worker.hpp>

namespace riposte::detail::engine {

template <AnyScorer Scorer>
class Search;

/// The part of `Search` for states whose moves are averaged.
template <AnyScorer Scorer>
class ChanceSearch {
  using State = typename Scorer::State;
  using Move = typename Scorer::Move;
  using Found = typename Scorer::Found;
  using Window = typename Scorer::Window;
  using Picker = MovePicker<Scorer>;

 public:
  explicit ChanceSearch(Search<Scorer>& search) : search_(search), worker_(search.worker()) {}

  /// Takes the place of steps 5 to 11. `left` is the successors' depth. A line ends here.
  [[nodiscard, RIPOSTE_INLINE]] Found node(State& state, Frame<Move>& frame, int depth, int left,
                                           Window window, Bounds<typename Scorer::Rank> known) {
    if (left == 0 || frame.ply == 0)
      return Scorer::clamped(average(state, frame, left, window), known);
    const auto [key, entry] = worker_.table.probe(frame.key, depth);
    if (const auto found = worker_.table.cutoff(entry, depth, frame.ply, window)) return *found;
    const std::uint64_t before = worker_.expanded();
    const Found found = Scorer::clamped(average(state, frame, left, window), known);
    if (worker_.stopped()) return found;
    worker_.table.store(key, depth, frame.ply, window, found, Entry::no_move,
                        worker_.expanded() - before);
    return found;
  }

 private:
  /// Opens `window` if the value is exact, whichever side of the window it fell.
  [[nodiscard, RIPOSTE_NOINLINE]] Found average(State& state, Frame<Move>& frame, int depth,
                                                Window& window) {
    ChanceNode<Scorer> sum(search_.averaging_.lists, worker_.walker, worker_.scorer, state, window);
    if (sum.prunes() && depth > 1 && search_.averaging_.probes.is_worthwhile()) {
      const std::optional<Found> cut = probe_branches(state, frame, sum, depth);
      search_.averaging_.probes.record(cut.has_value());
      if (cut) return *cut;
    }
    for (std::size_t index = 0; index < sum.size(); ++index) {
      const Window needed = sum.start(index);
      const Found found = search_.follow(state, frame, sum.move(index), index, depth, needed);
      if (worker_.stopped()) return found;
      if (const std::optional<Found> cut = sum.finish(index, needed, found)) return *cut;
    }
    window = Scorer::open;
    return sum.value();
  }

  /// Star2: the likeliest move in each branch bounds that branch for its mover, and the bounds
  /// together often settle the average.
  [[nodiscard]] std::optional<Found> probe_branches(State& state, const Frame<Move>& frame,
                                                    ChanceNode<Scorer>& sum, int depth) {
    Frame<Move>& next = worker_.frames[frame.ply + 1];
    next.wants_line = false;
    for (std::size_t index = 0; index < sum.size() && !worker_.must_stop(); ++index) {
      const Window needed = sum.start(index);
      worker_.table.enter(next, frame, index, 0);
      next.last_move = History::code(sum.move(index), index);
      const auto cut = worker_.walker.visit(state, sum.move(index), [&](State& child) {
        const int side = worker_.scorer.ending(child, next.ply)
                             ? 0
                             : worker_.scorer.side(worker_.game().to_move(child));
        if (side == 0 || needed.seen_by(side).beta == Scorer::open.beta) {
          return sum.narrow(index, needed, 0, {});
        }
        const Found found = search_first_move(child, next, depth, side, needed);
        const bool is_sure = side > 0 ? found.rank > needed.alpha : found.rank < needed.beta;
        return sum.narrow(index, needed, is_sure && !worker_.stopped() ? side : 0, found);
      });
      if (cut) return cut;
    }
    return std::nullopt;
  }

  [[nodiscard]] Found search_first_move(State& state, Frame<Move>& frame, int depth, int side,
                                        Window window) {
    worker_.table.fetch(state, frame);
    if (worker_.stops_at_cycle(frame, depth)) return {0};
    Picker picker(frame.moves, worker_.scorer, state);
    picker.queue(worker_.table.probe(frame.key, depth).entry.hash_move);
    picker.rate_for(0, worker_.scorer, state, worker_.advice(side, frame));
    const std::size_t index = picker.pick(0);
    const int left =
        depth_after(depth, depth_cost(worker_.game(), state, worker_.game().to_move(state)));
    const Found found = search_.follow(state, frame, picker.move(index), index, left, window);
    if constexpr (Scorer::has_value_bounds) {
      return Scorer::clamped(found, worker_.scorer.bounds(state, frame.ply));
    } else {
      return found;
    }
  }

  Search<Scorer>& search_;
  Worker<Scorer>& worker_;
};

}  // namespace riposte::detail::engine
