#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include <riposte/core/budget.hpp>
#include <riposte/core/walker.hpp>
#include <riposte/engine/averager.hpp>
#include <riposte/engine/claims.hpp>
#include <riposte/engine/memory.hpp>
#include <riposte/engine/move_picker.hpp>
#include <riposte/engine/node.hpp>

namespace riposte::detail {

/// What a thread keeps from one search to the next.
template <class Move>
struct alignas(64) Workspace {
  History history;
  Scratch<Candidate<Move>> lists;
};

/// One thread's principal variation search. Once `stopped`, its findings mean nothing.
template <class Judge>
class Searcher {
  using G = typename Judge::Game;
  using Ranks = typename Judge::Ranks;
  using Picker = MovePicker<Judge>;

 public:
  using State = StateOf<G>;
  using Move = MoveOf<G>;
  using Rank = typename Judge::Rank;
  using Found = Finding<Rank>;

  Searcher(const Judge& judge, Table& table, Budget& budget, Workspace<Move>& workspace)
      : judge_(judge),
        walker_(judge.game()),
        memory_(table, judge),
        meter_(budget),
        workspace_(workspace) {}

  [[nodiscard]] const Judge& judge() const { return judge_; }
  [[nodiscard]] Walker<G>& walker() { return walker_; }
  [[nodiscard]] bool stopped() const { return stopped_; }

  /// Stops by itself after about `expanded` successors, until `resume`.
  void pause_at(std::uint64_t expanded) { pause_ = expanded; }
  [[nodiscard]] bool is_paused() const { return stopped_ && walker_.expanded() >= pause_; }

  /// Goes on, in the company of other threads.
  void resume(Claims& claims) {
    claims_ = &claims;
    pause_ = never;
    stopped_ = false;
  }

  /// Searches a state. The window and the finding are the root player's.
  [[nodiscard, gnu::always_inline]] Found search(State& state, Place place, Window<Rank> window) {
    if (game().is_over(state)) return {judge_.outcome(state, place.ply)};
    if (repeats(state, place)) return {Ranks::of(0), Doubt::path};
    if (place.depth == 0) return horizon(state, place, window);
    return expand(state, place, window);
  }

  /// Searches the state after `move`. `paid` is the parent's place, less the move's cost.
  [[nodiscard, gnu::always_inline]] Found follow(State& state, const Move& move, std::size_t index,
                                                 Place paid, Window<Rank> window) {
    if (must_stop()) return {0};
    return walker_.visit(state, move, [&](State& child) __attribute__((always_inline)) {
      return search(child, paid.after<G>(index), window);
    });
  }

  /// Calls `use(picker)` with a decision's moves in the order in which they would be searched.
  template <class Use>
  auto with_moves(const State& state, Place place, int side, const Use& use) {
    Picker picker(workspace_.lists, judge_, state);
    const unsigned hint = memory_.recall(memory_.key(game(), state, place), place).entry.hint;
    picker.rate(judge_, state, hint, advice(side, place));
    return use(picker);
  }

  /// Searches only the likeliest move of a decision. Returns the mover's side and a rank that the
  /// mover is sure of, or side 0 if that tells nothing about `window`.
  [[nodiscard]] std::pair<int, Found> probe(State& state, Place place, Window<Rank> window) {
    if (game().is_over(state) || repeats(state, place)) return {};
    const Player mover = game().to_move(state);
    const int side = judge_.side(mover);
    if (side == 0 || window.seen_by(side).beta == Ranks::infinity) return {};
    const Found found = with_moves(state, place, side, [&](Picker& picker) {
      const std::size_t index = picker.pick(0);
      const Place paid = place.less(depth_cost(game(), state, mover));
      return follow(state, picker.move(index), index, paid, window);
    });
    const bool sure = side > 0 ? found.rank > window.alpha : found.rank < window.beta;
    return {sure ? side : 0, found};
  }

  [[nodiscard]] bool repeats(const State& state, Place place) const {
    if constexpr (HasRepetition<G>) {
      return place.ply > 0 && game().is_repetition(state);
    } else {
      return false;
    }
  }

  [[nodiscard, gnu::always_inline]] bool must_stop() {
    return meter_.is_due(walker_.expanded()) && !renew();
  }

 private:
  static constexpr std::uint64_t never = ~std::uint64_t{0};
  static constexpr int longest_quiescence = 64;
  /// The `Entry::work` below which a claim costs more than searching a move twice.
  static constexpr unsigned worth_sharing = 5;
  static constexpr bool looks_ahead = KeyedGame<G> && !HasRepetition<G>;

  /// A decision being searched. Its window and best finding are the mover's.
  struct Decision {
    int side;
    Window<Rank> window;
    Found best{-Ranks::infinity};
    std::size_t best_index = 0;

    /// Takes in a move's finding, and tells whether that is a cut-off.
    [[gnu::always_inline]] bool offer(Found found, std::size_t index) {
      const Rank rank = turned(found.rank);
      best.doubt |= found.doubt;
      if (rank <= best.rank) return false;
      best.rank = rank;
      best_index = index;
      if (rank >= window.beta) {
        best.doubt = found.doubt;  // The other moves have no part in a cut-off.
        return true;
      }
      window.alpha = std::max(window.alpha, rank);
      return false;
    }

    [[nodiscard]] Rank turned(Rank rank) const { return side > 0 ? rank : -rank; }
    [[nodiscard]] Window<Rank> outer_window() const { return window.seen_by(side); }
    [[nodiscard]] Found finding() const { return {turned(best.rank), best.doubt}; }
  };

  [[nodiscard]] const G& game() const { return walker_.game(); }

  [[nodiscard]] History::Advice advice(int side, Place place) {
    return {workspace_.history, side, place.ply};
  }

  [[nodiscard, gnu::noinline]] bool renew() {
    memory_.make_room();
    stopped_ = stopped_ || walker_.expanded() >= pause_ || !meter_.refill(walker_.expanded());
    return !stopped_;
  }

  [[nodiscard, gnu::always_inline]] Found horizon(State& state, Place place, Window<Rank> window) {
    if constexpr (HasNoisyMoves<G>) {
      return quiesce(state, place, window, std::min(place.ply + longest_quiescence, max_line));
    } else {
      return {judge_.estimate(state), Doubt::horizon};
    }
  }

  /// Plays out the noisy moves. The mover may also settle for the estimate.
  [[nodiscard]] Found quiesce(State& state, Place place, Window<Rank> window, int last_ply) {
    stack_.check();
    const Found estimate{judge_.estimate(state), Doubt::horizon};
    const int side = judge_.side(game().to_move(state));
    Decision decision{side, window.seen_by(side)};
    if (side == 0 || place.ply >= last_ply || decision.offer(estimate, 0)) return estimate;
    Picker picker(workspace_.lists, game().noisy_moves(state));
    picker.rate(judge_, state, Entry::no_hint, advice(side, place));
    for (std::size_t turn = 0; turn < picker.turns() && !must_stop(); ++turn) {
      const std::size_t index = picker.pick(turn);
      const Place next = place.after<G>(index);
      const Found found = walker_.visit(state, picker.move(index), [&](State& child) -> Found {
        if (game().is_over(child)) return {judge_.outcome(child, next.ply)};
        if (repeats(child, next)) return {Ranks::of(0), Doubt::path};
        return quiesce(child, next, decision.outer_window(), last_ply);
      });
      if (decision.offer(found, index)) break;
    }
    return {decision.finding().rank, decision.best.doubt | Doubt::horizon};
  }

  /// What the game's bounds alone say about a window.
  [[nodiscard, gnu::always_inline]] static std::optional<Found> bounded(Bounds<Rank> known,
                                                                        Window<Rank> window) {
    if (known.upper <= window.alpha) return Found{known.upper};
    if (known.lower >= window.beta || known.lower == known.upper) return Found{known.lower};
    return std::nullopt;
  }

  [[nodiscard, gnu::noinline, gnu::flatten]] Found expand(State& state, Place place,
                                                          Window<Rank> window) {
    if constexpr (Judge::has_bounds) {
      // The root is searched even so, because it has to name a move.
      if (place.ply > 0 && !(looks_ahead && place.name != 0)) {
        const Bounds<Rank> known = judge_.bounds(state, place.ply);
        if (const std::optional<Found> settled = bounded(known, window)) return *settled;
        const Found found = branch(state, place, window);
        return {std::max(known.lower, std::min(found.rank, known.upper)), found.doubt};
      }
    }
    return branch(state, place, window);
  }

  [[nodiscard, gnu::always_inline]] Found branch(State& state, Place place, Window<Rank> window) {
    stack_.check();
    if (place.ply >= max_line) fail_too_long();
    const Player mover = game().to_move(state);
    const Place paid = place.less(depth_cost(game(), state, mover));
    const int side = judge_.side(mover);
    if (side == 0) return average(state, place, paid, window);
    return decide(state, place, paid, side, window);
  }

  [[nodiscard, gnu::always_inline]] Found average(State& state, Place place, Place paid,
                                                  Window<Rank> window) {
    if constexpr (Judge::averages) {
      if (paid.depth == 0) return averager_.search(*this, state, paid, window);
      const auto [key, entry] = memory_.recall(memory_.key(game(), state, place), place);
      if (const std::optional<Found> known = memory_.answer(entry, place, window)) return *known;
      const std::uint64_t before = walker_.expanded();
      const Found found = averager_.search(*this, state, paid, window);
      if (stopped_) return found;
      memory_.remember(key, place, window, found, Entry::no_hint, walker_.expanded() - before);
      return found;
    } else {
      fail_no_outcomes();
    }
  }

  [[nodiscard, gnu::always_inline]] Found decide(State& state, Place place, Place paid, int side,
                                                 Window<Rank> window) {
    Decision decision{side, window.seen_by(side)};
    // Next to the horizon, a look in the table costs more than the search that it might save.
    if (paid.depth == 0) return decide_on_leaves(state, paid, decision);
    const std::uint64_t own_key = memory_.key(game(), state, place);
    memory_.prefetch(own_key);
    Picker picker(workspace_.lists, judge_, state);
    if (picker.size() == 1) return follow(state, picker.move(0), 0, paid, window);

    const auto [key, entry] = memory_.recall(own_key, place);
    if (const std::optional<Found> known = memory_.answer(entry, place, window)) {
      last_work_ = entry.work;
      return *known;
    }
    const std::uint64_t before = walker_.expanded();
    if (!(looks_ahead && paid.depth >= 3 && look_ahead(state, picker, paid, decision))) {
      picker.rate(judge_, state, entry.hint, advice(side, place));
      try_moves(state, picker, paid, key, decision);
    }
    if (stopped_) return {0};
    const bool improved = decision.best.rank > window.seen_by(side).alpha;
    const auto hint = Entry::hint_for(decision.best_index);
    const std::uint64_t work = walker_.expanded() - before;
    memory_.remember(key, place, window, decision.finding(), improved ? hint : entry.hint, work);
    last_work_ = static_cast<unsigned>(std::bit_width(work));
    return decision.finding();
  }

  /// Enhanced transposition cut-offs: before any move is searched, settles those that the game's
  /// bounds or the table can. The table is read in a second pass, so that its misses overlap.
  [[nodiscard, gnu::always_inline]] bool look_ahead(State& state, Picker& picker, Place paid,
                                                    Decision& decision) {
    const Place next = paid.after<G>(0);
    const auto cuts_off = [&](std::size_t index, const std::optional<Found>& known) {
      picker[index].settled = known.has_value();
      return known && decision.offer(*known, index);
    };
    for (std::size_t index = 0; index < picker.size() && !must_stop(); ++index) {
      const auto known =
          walker_.visit(state, picker.move(index),
                        [&](State& child) __attribute__((always_inline)) -> std::optional<Found> {
                          if (game().is_over(child)) return Found{judge_.outcome(child, next.ply)};
                          if constexpr (Judge::has_bounds) {
                            if (const auto settled = bounded(judge_.bounds(child, next.ply),
                                                             decision.outer_window()))
                              return settled;
                          }
                          picker[index].key = memory_.key(game(), child, next);
                          memory_.prefetch(picker[index].key);
                          return std::nullopt;
                        });
      if (cuts_off(index, known)) return true;
    }
    for (std::size_t index = 0; index < picker.size() && !stopped_; ++index) {
      if (picker[index].settled) continue;
      const Entry entry = memory_.recall(picker[index].key, next).entry;
      if (cuts_off(index, memory_.answer(entry, next, decision.outer_window()))) return true;
    }
    return stopped_;
  }

  [[gnu::always_inline]] void try_moves(State& state, Picker& picker, Place paid, std::uint64_t key,
                                        Decision& decision) {
    bool shared = false;
    for (std::size_t turn = 0; turn < picker.turns(); ++turn) {
      std::size_t index = picker.pick(turn);
      // The eldest move is searched by all, since it usually decides the node alone.
      if (shared) {
        while (claims_->is_claimed(key + index) && picker.postpone(turn)) index = picker.pick(turn);
        claims_->claim(key + index);
      }
      last_work_ = 0;
      const Found found = try_move(state, picker[index], index, paid, decision, turn == 0);
      if (shared) claims_->release(key + index);
      if (stopped_) return;
      if (decision.offer(found, index)) return learn(picker, turn, paid, decision.side);
      shared = claims_ != nullptr && (shared || last_work_ >= worth_sharing || paid.ply < 4);
    }
  }

  /// A later move need only be shown to be no better, which a null window does soonest.
  [[nodiscard, gnu::always_inline]] Found try_move(State& state, const Candidate<Move>& candidate,
                                                   std::size_t index, Place paid,
                                                   const Decision& decision, bool eldest) {
    if (must_stop()) return {0};
    return walker_.visit(state, candidate.move, [&](State& child) __attribute__((always_inline)) {
      Place next = paid.after<G>(index);
      if constexpr (looks_ahead) next.name = candidate.key;
      Window<Rank> window = decision.window;
      if (!eldest) window.beta = window.alpha + 1;
      for (;; window.beta = decision.window.beta) {
        const Found found = search(child, next, window.seen_by(decision.side));
        const Rank rank = decision.turned(found.rank);
        if (rank < window.beta || rank >= decision.window.beta || stopped_) return found;
      }
    });
  }

  [[nodiscard, gnu::always_inline]] Found decide_on_leaves(State& state, Place paid,
                                                           Decision& decision) {
    Picker picker(workspace_.lists, judge_, state);
    picker.rate(judge_, state, Entry::no_hint, advice(decision.side, paid));
    for (std::size_t turn = 0; turn < picker.turns(); ++turn) {
      const std::size_t index = picker.pick(turn);
      const Found found = follow(state, picker.move(index), index, paid, decision.outer_window());
      if (stopped_) break;
      if (decision.offer(found, index)) {
        learn(picker, turn, paid, decision.side);
        break;
      }
    }
    return decision.finding();
  }

  /// The move of `turn` has cut off, and those before it have failed to.
  [[gnu::always_inline]] void learn(const Picker& picker, std::size_t turn, Place paid, int side) {
    History::Advice lessons = advice(side, paid);

    lessons.reward(picker.code(picker.tried(turn)), paid.depth);
    for (std::size_t earlier = 0; earlier < turn; ++earlier) {
      lessons.punish(picker.code(picker.tried(earlier)), paid.depth);
    }
  }

  Judge judge_;
  Walker<G> walker_;
  Memory<Judge> memory_;
  Budget::Meter meter_;
  Workspace<Move>& workspace_;
  [[no_unique_address]] std::conditional_t<Judge::averages, Averager<Judge>, std::false_type>
      averager_;
  StackGuard stack_;
  Claims* claims_ = nullptr;
  std::uint64_t pause_ = never;
  /// `Entry::work` of the decision searched last.
  unsigned last_work_ = 0;
  bool stopped_ = false;
};

}  // namespace riposte::detail
