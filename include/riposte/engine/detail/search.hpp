#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

#include <riposte/core/detail/config.hpp>
#include <riposte/engine/detail/abdada.hpp>
#include <riposte/engine/detail/chance_search.hpp>
#include <riposte/engine/detail/frontier.hpp>
#include <riposte/engine/detail/move_order.hpp>
#include <riposte/engine/detail/node.hpp>
#include <riposte/engine/detail/pruning.hpp>
#include <riposte/engine/detail/quiescence.hpp>
#include <riposte/engine/detail/root_moves.hpp>
#include <riposte/engine/detail/selectivity.hpp>
#include <riposte/engine/detail/worker.hpp>

namespace riposte::detail::engine {

/// One thread's principal variation search. `node` is the recursion; all else here serves one of
/// its steps.
template <AnyScorer Scorer>
class Search {
  using G = typename Scorer::Game;
  using State = StateOf<G>;
  using Move = MoveOf<G>;
  using Found = typename Scorer::Found;
  using Window = typename Scorer::Window;
  using Known = Bounds<typename Scorer::Rank>;
  using Choice = Decision<typename Scorer::Ranks>;
  using Picker = MovePicker<Scorer>;
  using Probe = typename Transpositions<Scorer>::Probe;

 public:
  Search(const Scorer& scorer, Table& table, Budget& budget, Workspace<Move>& workspace)
      : worker_(scorer, table, budget, workspace) {}

  [[nodiscard]] Worker<Scorer>& worker() { return worker_; }

  /// From now on, other threads search the same tree.
  void share(AbdadaTable& table) { abdada_ = &table; }

  /// Searches the root, and tells `moves` what it finds out about each of them.
  [[RIPOSTE_NOINLINE]] Found search_root(State& root, int depth, Window window, bool wants_line,
                                         RootMoves<Scorer>& moves) {
    root_moves_ = &moves;
    return node(root, root_frame(wants_line && !window.is_null()), depth, window);
  }

  /// Likewise for the root's move at `index` alone.
  [[RIPOSTE_NOINLINE]] void search_root_move(State& root, std::size_t index, int depth,
                                             Window window, bool wants_line,
                                             RootMoves<Scorer>& moves) {
    const int left = depth_after(depth, depth_cost(game(), root, game().to_move(root)));
    Frame<Move>& frame = root_frame(false);
    const Found found = follow(root, frame, moves[index].move, index, left, window, wants_line);
    if (!worker_.stopped()) moves.record(index, window, found, worker_.frames[1]);
  }

 private:
  friend ChanceSearch<Scorer>;

  /// `Entry::work` below which a claim costs more than searching a move twice.
  static constexpr unsigned worth_sharing = 7;

  /// Searches a state that is neither an end nor on the horizon.
  [[nodiscard, RIPOSTE_NOINLINE, RIPOSTE_FLATTEN]] Found node(State& state, Frame<Move>& frame,
                                                              int depth, Window window) {
    const int ply = frame.ply;

    // Step 1. Make sure that there is room for one more ply.
    if (worker_.stack.is_low()) return node_on_new_stack(state, frame, depth, window);
    if (worker_.stops_at_length(ply)) return {0};

    // Step 2. Cut off by the game's own bounds, and by mate distance.
    const Known known = known_bounds(worker_.scorer, state, frame, depth);
    if (const auto found = bounds_cutoff(known, window); found && !frame.needs_line(*found, window))
      return *found;

    // Step 3. Hand a small subtree to the frontier search.
    const Player mover = game().to_move(state);
    const int side = worker_.scorer.side(mover);
    const int left = depth_after(depth, depth_cost(game(), state, mover));
    const auto in_full = [=, this, &state, &frame] { return node(state, frame, depth, window); };
    if (const auto found =
            frontier_.search(worker_, state, frame, depth, left, side, window, in_full)) {
      return Scorer::clamped(*found, known);
    }

    // Step 4. Find the key, and start to fetch its entry. Next to the horizon, a look in the table
    // costs more than the search that it might save.
    const bool prunes = worker_.prunes();
    const bool is_deep = left > 0 || (prunes && HasNoisyMoves<G>);
    if (is_deep) worker_.table.fetch(state, frame);
    if (worker_.stops_at_cycle(frame, depth)) return {0};
    if (side == 0) return chance_node(state, frame, depth, left, window, known);

    // Step 5. Guess at a cut-off where the estimate is far above beta.
    Choice decision(side, window);
    const Selectivity<Scorer> guess(worker_, state, ply, depth, decision);
    if (const auto found = guess.safe_lead()) return Scorer::clamped(*found, known);

    // Step 6. Where the search prunes, cut off by the table, or by a pass.
    Probe probe{};
    if (prunes && is_deep) {
      if (const auto found = table_cutoff(frame, depth, window, probe)) return *found;
      if (can_afford_pass(state, frame, guess, decision)) return decision.guessed_cutoff();
    }

    // Step 7. List the moves. An exact search looks in the table only now, when the entry has come
    // and if the move is not forced.
    Picker picker(frame.moves, worker_.scorer, state);
    frontier_.tuner.charge_decision(picker.size());
    const bool has_choice = !prunes && left > 0 && picker.size() > 1;
    if (has_choice) {
      if (const auto found = table_cutoff(frame, depth, window, probe)) return *found;
    }

    // Step 8. Cut off by what the rules or the table say of the successors.
    const std::uint64_t before = worker_.expanded();
    const bool looks_ahead = has_choice && EnhancedCutoffs<Scorer>::pays(left);
    if (!looks_ahead ||
        !EnhancedCutoffs<Scorer>::cuts_off(worker_, state, frame, picker, left, decision)) {
      // Step 9. Queue the moves, the hash move first.
      const unsigned hash_move = probe.entry.hash_move;
      ply > 0 ? picker.queue(hash_move) : root_moves_->queue(picker, hash_move);

      // Step 10. Search them, until one cuts off.
      search_moves(state, frame, picker, left, decision, guess);
    }

    // Step 11. Store the result. The root's is left out, since its own bounds are not applied.
    const Found found = within_bounds<Scorer>(decision.value(), known, frame);
    if (probe.key != 0 && ply > 0) store(frame, depth, window, probe, decision, found, before);
    return found;
  }

  /// The loop of step 10. `depth` is the successors'.
  [[RIPOSTE_INLINE]] void search_moves(State& state, Frame<Move>& frame, Picker& picker, int depth,
                                       Choice& decision, const Selectivity<Scorer>& guess) {
    const History::Advice advice = worker_.advice(decision.side, frame);
    Frame<Move>& next = worker_.frames[frame.ply + 1];
    bool shared = false;
    for (std::size_t turn = 0; turn < picker.turns(); ++turn) {
      // Step 10a. Pick a move. The first is searched by all threads, since it usually decides the
      // node alone. After it, each leaves for last what another is searching.
      picker.rate_for(turn, worker_.scorer, state, advice);
      const std::size_t index =
          shared ? abdada_->claim(picker, turn, frame.key) : picker.pick(turn);

      // Step 10b. Where the search prunes, skip the late moves or search them less deeply at first.
      int reduction = 0;
      if (worker_.prunes()) {
        if (turn > 0 && guess.skips_rest(picker, turn, decision)) {
          if (shared) abdada_->release(frame.key, index);
          break;
        }
        reduction = guess.reduction(picker, turn, frame.wants_line, advice);
        reduction = std::min(reduction, std::max(depth - 1, 0));
      }

      // Step 10c. Search it.
      last_work_ = 0;
      const std::uint64_t before = worker_.expanded();
      const Window window = decision.outer_window();
      worker_.table.enter(next, frame, index, picker[index].key);
      next.last_move = picker.code(index);
      const Found found =
          search_move(state, picker.move(index), frame, next, depth, decision, turn, reduction);
      if (shared) abdada_->release(frame.key, index);
      if (worker_.stopped()) return;
      if constexpr (!KeyedGame<G>) frontier_.tuner.note_sibling(worker_.expanded() - before);

      // Step 10d. Record what it is worth.
      if (frame.ply == 0) {
        root_moves_->record(index, window, found, next);
        root_moves_->consider(index);
      } else if (frame.wants_line && window.holds(found.rank)) {
        frame.set_line(picker.move(index), next);
      }
      if (decision.offer(found, index)) {
        guess.learn(true);
        return picker.reward(turn, advice, depth, [&](const Move& move) {
          return !worker_.prunes() || !worker_.scorer.is_noisy(state, move);
        });
      }
      shared = abdada_ != nullptr && depth > 0 &&
               (shared || last_work_ >= worth_sharing || frame.ply < 4 ||
                (worker_.prunes() && depth > 2));
    }
    guess.learn(false);
  }

  /// A later move need only be shown to be no better, which a null window does soonest. An average
  /// widens any window again, so there a null window only serves to keep off the line.
  [[nodiscard, RIPOSTE_INLINE]] Found search_move(State& state, const Move& move,
                                                  const Frame<Move>& frame, Frame<Move>& next,
                                                  int depth, const Choice& decision,
                                                  std::size_t turn, int reduction) {
    if (worker_.must_stop()) return {0};
    return worker_.walker.visit(state, move, [&](State& child) RIPOSTE_INLINE_LAMBDA {
      Window window = decision.window;
      if (turn > 0 && depth > 0 && (!Scorer::averages || (frame.wants_line && decides(child)))) {
        window.beta = window.alpha + 1;
      }
      if (reduction > 0 && worker_.scorer.is_threatened(child)) reduction = 0;
      for (;;) {
        const Window asked = reduction > 0 ? Window::reaching(window.alpha + 1) : window;
        next.wants_line = frame.wants_line && !asked.is_null();
        const Found found = search(child, next, depth - reduction, asked.seen_by(decision.side));
        const auto rank = decision.turned(found.rank);
        if (rank < asked.beta || worker_.stopped()) return found;
        if (std::exchange(reduction, 0) > 0) continue;
        if (rank >= decision.window.beta) return found;
        window.beta = decision.window.beta;
      }
    });
  }

  /// Looks in the table, and fills `probe`. The root has to name a move, so it is always searched.
  [[nodiscard, RIPOSTE_INLINE]] std::optional<Found> table_cutoff(const Frame<Move>& frame,
                                                                  int depth, Window window,
                                                                  Probe& probe) {
    probe = worker_.table.probe(frame.key, depth);
    last_work_ = probe.entry.work;
    const auto found = worker_.table.cutoff(probe.entry, depth, frame.ply, window);
    return found && frame.ply > 0 && !frame.needs_line(*found, window) ? found : std::nullopt;
  }

  /// `before` is the count of successors at which the search of the moves began.
  [[RIPOSTE_INLINE]] void store(const Frame<Move>& frame, int depth, Window window,
                                const Probe& probe, const Choice& decision, Found found,
                                std::uint64_t before) {
    if (worker_.stopped()) return;
    const bool improved = decision.best.rank > window.seen_by(decision.side).alpha;
    const unsigned move = improved ? Entry::move_code(decision.best_index) : probe.entry.hash_move;
    const std::uint64_t work = worker_.expanded() - before;
    worker_.table.store(probe.key, depth, frame.ply, window, found, move, work);
    last_work_ = static_cast<unsigned>(std::bit_width(work));
  }

  /// Null-move pruning: a mover who could pass and still cut off is taken to have a move that does.
  [[nodiscard, RIPOSTE_INLINE]] bool can_afford_pass(
      [[maybe_unused]] State& state, [[maybe_unused]] const Frame<Move>& frame,
      [[maybe_unused]] const Selectivity<Scorer>& guess, [[maybe_unused]] const Choice& decision) {
    if constexpr (HasNullMove<G>) {
      const std::optional<int> depth = guess.depth_after_pass();
      const std::optional<Move> pass = depth ? game().null_move(state) : std::nullopt;
      if (!pass) return false;
      const Found found =
          follow(state, frame, *pass, Picker::most_moves, *depth, decision.outer_window());
      return decision.turned(found.rank) >= decision.window.beta || worker_.stopped();
    } else {
      return false;
    }
  }

  /// The value of any state.
  [[nodiscard, RIPOSTE_INLINE]] Found search(State& state, Frame<Move>& frame, int depth,
                                             Window window) {
    if (frame.wants_line) frame.line.clear();
    if (const std::optional<Found> end = worker_.scorer.ending(state, frame.ply)) return *end;
    if (depth == 0) return horizon_value(worker_, state, frame.ply, window, frame.wants_line);
    return node(state, frame, depth, window);
  }

  /// The value after one move, outside the loop of step 10. `depth` is the successor's.
  [[nodiscard, RIPOSTE_INLINE]] Found follow(State& state, const Frame<Move>& frame,
                                             const Move& move, std::size_t index, int depth,
                                             Window window, bool wants_line = false) {
    if (worker_.must_stop()) return {0};
    Frame<Move>& next = worker_.frames[frame.ply + 1];
    worker_.table.enter(next, frame, index, 0);
    next.last_move = History::code(move, index);
    next.wants_line = wants_line && !window.is_null();
    return worker_.walker.visit(state, move, [&](State& child) RIPOSTE_INLINE_LAMBDA {
      return search(child, next, depth, window);
    });
  }

  [[nodiscard, RIPOSTE_INLINE]] Found chance_node(State& state, Frame<Move>& frame, int depth,
                                                  int left, Window window, Known known) {
    if constexpr (Scorer::averages) {
      frontier_.tuner.charge_average();
      return ChanceSearch<Scorer>(*this).node(state, frame, depth, left, window, known);
    } else {
      fail_no_outcomes();
    }
  }

  [[nodiscard]] Frame<Move>& root_frame(bool wants_line) {
    Frame<Move>& frame = worker_.frames[0];
    frame.key = worker_.table.root_key();
    frame.looked_at = false;
    frame.wants_line = wants_line;
    return frame;
  }

  [[nodiscard, RIPOSTE_NOINLINE, RIPOSTE_COLD]] Found node_on_new_stack(State& state,
                                                                        Frame<Move>& frame,
                                                                        int depth, Window window) {
    if (worker_.stack.is_spent()) worker_.stop(Stop::too_deep);
    if (worker_.stopped()) return {0};
    return worker_.stack.on_new_stack([&] { return node(state, frame, depth, window); });
  }

  [[nodiscard]] const G& game() const { return worker_.game(); }
  [[nodiscard]] bool decides(const State& state) const {
    return !game().is_over(state) && worker_.scorer.side(game().to_move(state)) != 0;
  }

  Worker<Scorer> worker_;
  TunedFrontier<Scorer> frontier_;
  std::conditional_t<Scorer::averages, ChanceMemory<Scorer>, std::false_type> averaging_;
  RootMoves<Scorer>* root_moves_ = nullptr;
  AbdadaTable* abdada_ = nullptr;
  /// `Entry::work` of the decision searched last.
  unsigned last_work_ = 0;
};

}  // namespace riposte::detail::engine
