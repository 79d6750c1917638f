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
#include <riposte/engine/decision.hpp>
#include <riposte/engine/look_ahead.hpp>
#include <riposte/engine/memory.hpp>
#include <riposte/engine/move_picker.hpp>
#include <riposte/engine/node.hpp>
#include <riposte/engine/quiescence.hpp>
#include <riposte/engine/skimmer.hpp>
#include <riposte/engine/thrift.hpp>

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
  using Choice = Decision<Ranks>;

  using Skim = Skimmer<Judge, Searcher>;
  using Ahead = LookAhead<Judge, Searcher>;
  friend Skim;
  friend Ahead;
  friend Quiescence<Judge, Searcher>;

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

  /// Runs `search()`, which stops after about `work` successors, and then goes on as before.
  template <class Search>
  void attempt(std::uint64_t work, const Search& search) {
    const std::uint64_t pause = std::exchange(pause_, std::min(pause_, walker_.expanded() + work));
    search();
    stopped_ = stopped_ && (!is_paused() || walker_.expanded() >= pause);
    pause_ = pause;
  }

  /// Goes on, in the company of other threads.
  void resume(Claims& claims) {
    claims_ = &claims;
    pause_ = never;
    stopped_ = false;
  }

  /// Searches a state. The window and the finding are the root player's.
  [[nodiscard, gnu::always_inline]] Found search(State& state, Place place, Window<Rank> window) {
    return search(state, place, window, [&] { return expand(state, place, window); });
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
    rate(picker, state, place, side);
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

  /// The `Entry::work` below which a claim costs more than searching a move twice.
  static constexpr unsigned worth_sharing = 7;

  [[nodiscard]] const G& game() const { return walker_.game(); }

  [[nodiscard]] History::Advice advice(int side, Place place) {
    return {workspace_.history, side, place.ply};
  }

  [[gnu::noinline]] void rate(Picker& picker, const State& state, Place place, int side) {
    const unsigned hint = memory_.recall(memory_.key(game(), state, place), place).entry.hint;
    picker.rate(judge_, state, hint, advice(side, place));
  }

  /// The finding at a finished game or a repetition.
  [[nodiscard, gnu::always_inline]] std::optional<Found> ending(const State& state,
                                                                Place place) const {
    if (game().is_over(state)) return Found{judge_.outcome(state, place.ply)};
    if (repeats(state, place)) return Found{Ranks::of(0), Doubt::path};
    return std::nullopt;
  }

  /// Calls `deeper()` only for a state that is neither an end nor on the horizon.
  template <class Deeper>
  [[nodiscard, gnu::always_inline]] Found search(State& state, Place place, Window<Rank> window,
                                                 const Deeper& deeper) {
    if (const std::optional<Found> end = ending(state, place)) return *end;
    if (place.depth == 0) return horizon(state, place, window);
    return deeper();
  }

  [[gnu::always_inline]] void check_room(Place place) const {
    stack_.check();
    if (place.ply >= max_line) fail_too_long();
  }

  /// With keys, a solve gains too much from the table to skim anything.
  [[nodiscard]] bool skims_solve(Place place) const {
    return !KeyedGame<G> && place.depth == bottomless && thrift_.skims_solve(walker_.expanded());
  }

  [[nodiscard, gnu::noinline]] bool renew() {
    stopped_ = stopped_ || walker_.expanded() >= pause_ || !meter_.refill(walker_.expanded());
    if (!stopped_) memory_.make_room(meter_.time_left());
    return !stopped_;
  }

  [[nodiscard, gnu::always_inline]] Found horizon(State& state, Place place, Window<Rank> window) {
    if constexpr (HasNoisyMoves<G>) {
      return Quiescence<Judge, Searcher>::search(*this, state, place, window);
    } else {
      return {judge_.estimate(state), Doubt::horizon};
    }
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
      if (place.ply > 0 && (!KeyedGame<G> || place.name == 0)) {
        const Bounds<Rank> known = judge_.bounds(state, place.ply);
        if (const std::optional<Found> settled = bounded(known, window)) return *settled;
        const Found found = branch(state, place, window);
        return {std::max(known.lower, std::min(found.rank, known.upper)), found.doubt};
      }
    }
    return branch(state, place, window);
  }

  [[nodiscard, gnu::always_inline]] Found branch(State& state, Place place, Window<Rank> window) {
    check_room(place);
    const Player mover = game().to_move(state);
    const Place paid = place.less(depth_cost(game(), state, mover));
    const int side = judge_.side(mover);
    if (paid.depth < place.depth && (side != 0 || Judge::averages)) {
      if (thrift_.skims(paid.depth)) return Skim::search(*this, state, paid, side, window);
      if (thrift_.wants_trial(paid.depth, walker_.expanded()))
        return try_both_ways(state, place, paid, side, window);
    }
    if (side != 0 && skims_solve(place)) return Skim::search(*this, state, paid, side, window);
    if (side == 0) return average(state, place, paid, window);
    return decide(state, place, paid, side, window);
  }

  [[nodiscard, gnu::noinline, gnu::cold]] Found try_both_ways(State& state, Place place, Place paid,
                                                              int side, Window<Rank> window) {
    return thrift_.compare([&] { return Skim::search(*this, state, paid, side, window); },
                           [&] { return expand(state, place, window); },
                           [&] { return walker_.expanded(); }, meter_.pace());
  }

  [[nodiscard, gnu::always_inline]] Found average(State& state, Place place, Place paid,
                                                  Window<Rank> window) {
    if constexpr (Judge::averages) {
      thrift_.charge_average();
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
    Choice decision(side, window);
    // Next to the horizon, a look in the table costs more than the search that it might save.
    const bool recalls = paid.depth > 0;
    typename Memory<Judge>::Recall recalled{};
    auto& [key, entry] = recalled;
    if (recalls) {
      key = memory_.key(game(), state, place);
      memory_.prefetch(key);
    }
    Picker picker(workspace_.lists, judge_, state);
    thrift_.charge(picker.size());
    if (picker.size() == 1) return follow(state, picker.move(0), 0, paid, window);

    if (recalls) {
      recalled = memory_.recall(key, place);
      last_work_ = entry.work;
      if (const std::optional<Found> known = memory_.answer(entry, place, window)) return *known;
    }
    const std::uint64_t before = walker_.expanded();
    const bool looks_ahead = Ahead::pays(paid);
    if (!looks_ahead || !Ahead::settles(*this, state, picker, paid, decision)) {
      picker.rate(judge_, state, entry.hint, advice(side, place), Ahead::guesses && looks_ahead);
      try_moves(state, picker, paid, key, decision);
    }
    if (stopped_ || !recalls) return decision.finding();
    const bool improved = decision.best.rank > window.seen_by(side).alpha;
    const auto hint = Entry::hint_for(decision.best_index);
    const std::uint64_t work = walker_.expanded() - before;
    memory_.remember(key, place, window, decision.finding(), improved ? hint : entry.hint, work);
    last_work_ = static_cast<unsigned>(std::bit_width(work));
    return decision.finding();
  }

  [[gnu::always_inline]] void try_moves(State& state, Picker& picker, Place paid, std::uint64_t key,
                                        Choice& decision) {
    bool shared = false;
    for (std::size_t turn = 0; turn < picker.turns(); ++turn) {
      std::size_t index = picker.pick(turn);
      // The eldest move is searched by all, since it usually decides the node alone.
      if (shared) {
        while (claims_->is_claimed(key + index) && picker.postpone(turn)) index = picker.pick(turn);
        claims_->claim(key + index);
      }
      last_work_ = 0;
      const std::uint64_t before = walker_.expanded();
      const Found found =
          try_move(state, picker[index], index, paid, decision, turn > 0 && paid.depth > 0);
      if (shared) claims_->release(key + index);
      if constexpr (!KeyedGame<G>)
        thrift_.follow_sibling(walker_.expanded() - before, walker_.expanded());
      if (stopped_) return;
      if (decision.offer(found, index)) return learn(picker, turn, paid, decision.side);
      shared = claims_ != nullptr && paid.depth > 0 &&
               (shared || last_work_ >= worth_sharing || paid.ply < 4);
    }
  }

  /// A later move need only be shown to be no better, which a null window does soonest. An
  /// average widens any window again, so there it would only add a second search.
  [[nodiscard, gnu::always_inline]] Found try_move(State& state, const Candidate<Move>& candidate,
                                                   std::size_t index, Place paid,
                                                   const Choice& decision, bool scouts) {
    if (must_stop()) return {0};
    return walker_.visit(state, candidate.move, [&](State& child) __attribute__((always_inline)) {
      Place next = paid.after<G>(index);
      if constexpr (KeyedGame<G>) next.name = candidate.key;
      Window<Rank> window = decision.window;
      if (scouts && !Judge::averages) window.beta = window.alpha + 1;
      for (;; window.beta = decision.window.beta) {
        const Found found = search(child, next, window.seen_by(decision.side));
        const Rank rank = decision.turned(found.rank);
        if (rank < window.beta || rank >= decision.window.beta || stopped_) return found;
      }
    });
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
  Thrift thrift_{KeyedGame<G>};
  StackGuard stack_;
  Claims* claims_ = nullptr;
  std::uint64_t pause_ = never;
  /// `Entry::work` of the decision searched last.
  unsigned last_work_ = 0;
  bool stopped_ = false;
};

}  // namespace riposte::detail
