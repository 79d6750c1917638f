// Monte Carlo tree search, side by side with whichever peers are given. A peer is an executable
// with three commands:
//   PEER mcts N        searches the empty Connect Four board; prints "playouts seconds column"
//   PEER mcts_moves N  reads a game as columns 1-7 from standard input; prints the column it plays
//   PEER mcts_timed N  the same, after a search of N milliseconds by its own clock

#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <riposte/montecarlo/ismcts.hpp>
#include <riposte/montecarlo/mcts.hpp>

#include "common/command_line.hpp"
#include "common/match_command.hpp"
#include "connect_four/rules.hpp"
#include "crazy_eights/game.hpp"
#include "models/ultimate.hpp"
#include "models/whist.hpp"
#include "peer.hpp"

namespace {

using connect_four::Rules;
using riposte::Rng;

double peer_rate(const std::string& peer, std::int64_t playouts) {
  double done = 0;
  double seconds = 0;
  std::istringstream answer(bench::ask(peer, {"mcts", std::to_string(playouts)}));
  if (!(answer >> done >> seconds)) {
    throw std::runtime_error(peer + " did not print its playouts and seconds");
  }
  return done / seconds;
}

struct Run {
  double playouts = 0;
  double seconds = 0;

  [[nodiscard]] double rate() const { return playouts / seconds; }
};

/// Includes building and freeing the tree.
Run timed(const auto& search) {
  const riposte::Seconds start = riposte::steady_time();
  const auto found = search();
  Run run{.seconds = (riposte::steady_time() - start).count()};
  for (const auto& root : found.root_moves) run.playouts += static_cast<double>(root.visits);
  return run;
}

Run connect_four_run(const riposte::MonteCarloOptions& options) {
  return timed([&] { return riposte::mcts(Rules{}, {}, options); });
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// The sides take turns, so that a drifting machine treats them alike.
void compare_speed(const std::vector<std::string>& peers, std::int64_t playouts, int runs) {
  std::vector<std::vector<double>> rates(2 + peers.size());
  for (int run = 0; run < runs; ++run) {
    for (const std::size_t threads : {1U, 2U}) {
      rates[threads - 1].push_back(
          connect_four_run({.iterations = playouts, .seed = run, .threads = threads}).rate());
    }
    for (std::size_t peer = 0; peer < peers.size(); ++peer) {
      rates[2 + peer].push_back(peer_rate(peers[peer], playouts));
    }
  }
  const double ours = median(rates[0]);
  fmt::print("Connect Four, {} playouts, median of {}\n", playouts, runs);
  fmt::print("  {:6.3f}M/s  mcts\n", ours / 1e6);
  fmt::print("  {:6.3f}M/s  mcts on two threads: {:.2f}x one\n", median(rates[1]) / 1e6,
             median(rates[1]) / ours);
  for (std::size_t peer = 0; peer < peers.size(); ++peer) {
    const double theirs = median(rates[2 + peer]);
    fmt::print("  {:6.3f}M/s  {}: mcts is {:.2f}x that\n", theirs / 1e6, peers[peer],
               ours / theirs);
  }
}

void tiny_budget() {
  constexpr int runs = 201;
  std::vector<double> playouts;
  std::vector<double> seconds;
  for (int seed = 0; seed < runs; ++seed) {
    const Run run = connect_four_run({.seed = seed, .time = std::chrono::milliseconds{1}});
    playouts.push_back(run.playouts);
    seconds.push_back(run.seconds);
  }
  fmt::print("Connect Four, 1 ms, median of {}: {} playouts in {:.3f} ms\n", runs, median(playouts),
             median(seconds) * 1e3);
}

/// Peak memory never falls, so the smaller cap goes first.
void large_budget() {
  for (const int cap : {64, 1024}) {
    const Run run = connect_four_run({.iterations = 10'000'000, .memory_mb = cap});
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("Connect Four, 10M playouts, cap {} MiB: {:.3f}M/s, process peak {} MiB\n", cap,
               run.rate() / 1e6, usage.ru_maxrss / 1024);
  }
}

/// From the opening, where playouts are longest.
void crazy_eights_speed(std::int64_t iterations, int deals) {
  const crazy_eights::Game game;
  Run total;
  Rng rng;
  for (int deal = 0; deal < deals; ++deal) {
    const auto view = game.view(crazy_eights::Game::deal(rng), 0);
    const Run run = timed([&] { return riposte::ismcts(game, view, {iterations, rng()}); });
    total = {total.playouts + run.playouts, total.seconds + run.seconds};
  }
  fmt::print("Crazy Eights, {} iterations on each of {} deals: ismcts {:.3f}M/s\n", iterations,
             deals, total.rate() / 1e6);
}

/// The same seed grows the same tree in both, so only the way to make a move differs.
void compare_move_styles(std::int64_t playouts, int runs) {
  std::vector<double> copying;
  std::vector<double> in_place;
  for (int run = 0; run < runs; ++run) {
    const auto rate = [&](const auto& game) {
      return timed([&] { return riposte::mcts(game, {}, {playouts, run}); }).rate();
    };
    copying.push_back(rate(models::Ultimate{}));
    in_place.push_back(rate(models::UltimateInPlace{}));
  }
  fmt::print("Ultimate Tic-Tac-Toe, {} playouts, median of {}: next {:.3f}M/s, apply {:.3f}M/s\n",
             playouts, runs, median(copying) / 1e6, median(in_place) / 1e6);
}

/// Stands in for a network, and counts its calls and its own time.
struct CountingPredictor {
  struct Prediction {
    std::array<double, 2> values;
    riposte::MoveList<double, connect_four::columns> priors;
  };
  struct Counts {
    double calls = 0;
    double full_calls = 0;
    double states = 0;
    riposte::Seconds time{};
  };
  static constexpr std::size_t batch = 32;
  Counts* counts;

  std::vector<Prediction> operator()(std::span<const Rules::State> states) const {
    const riposte::Seconds start = riposte::steady_time();
    std::vector<Prediction> predictions(states.size());
    for (std::size_t index = 0; index < states.size(); ++index) {
      Rng rng(states[index].mover, states[index].waiter);
      const double value = rng.unit() - 0.5;
      predictions[index].values = {value, -value};
      for ([[maybe_unused]] const auto drop : Rules{}.moves(states[index]))
        predictions[index].priors.push_back(rng.unit());
    }
    counts->calls += 1;
    counts->full_calls += states.size() == batch ? 1 : 0;
    counts->states += static_cast<double>(states.size());
    counts->time += riposte::steady_time() - start;
    return predictions;
  }
};

/// Over whole games of self-play, with a fresh tree for each move.
void fill_batches(std::int64_t iterations, int games) {
  CountingPredictor::Counts counts;
  Rng rng;
  const riposte::Seconds start = riposte::steady_time();
  for (int game = 0; game < games; ++game) {
    for (Rules::State state; !Rules{}.is_over(state);) {
      const riposte::MonteCarloOptions options{.iterations = iterations,
                                               .seed = rng(),
                                               .batch = CountingPredictor::batch,
                                               .temperature = 1};
      state = Rules{}.next(
          state, *riposte::mcts(Rules{}, state, options, CountingPredictor{&counts}).move);
    }
  }
  const riposte::Seconds own = riposte::steady_time() - start - counts.time;
  fmt::print(
      "Connect Four, {} iterations a move in {} games: {:.1f}% of batches full, {:.1f} states a "
      "batch, "
      "{:.2f} us of the search's own time a state\n",
      iterations, games, 100 * counts.full_calls / counts.calls, counts.states / counts.calls,
      own.count() * 1e6 / counts.states);
}

/// At every turn of random games, with the voids that they show.
void whist_deal_speed(int games) {
  constexpr int samples = 200;
  const models::Whist game;
  std::vector<double> microseconds;
  Rng rng;
  for (int played = 0; played < games; ++played) {
    for (auto state = game.deal(rng); !game.is_over(state);) {
      const auto view = game.view(state, game.to_move(state));
      const riposte::Seconds start = riposte::steady_time();
      for (int sample = 0; sample < samples; ++sample) state = game.sample(view, rng);
      microseconds.push_back((riposte::steady_time() - start).count() * 1e6 / samples);
      state = game.next(state, riposte::random_move(game, state, rng));
    }
  }
  fmt::print(
      "Whist, every turn of {} games: a deal takes {:.2f} us at the median, {:.2f} at worst\n",
      games, median(microseconds), std::ranges::max(microseconds));
}

/// Connect Four with the columns played so far, which is how a peer is told the position.
struct Transcribed {
  struct State {
    Rules::State board;
    std::string columns;
  };
  using Move = Rules::Move;

  riposte::Player to_move(const State& s) const { return Rules{}.to_move(s.board); }
  auto moves(const State& s) const { return Rules{}.moves(s.board); }
  State next(const State& s, Move drop) const {
    return {Rules{}.next(s.board, drop), s.columns + std::to_string(column_of(drop) + 1)};
  }
  bool is_over(const State& s) const { return Rules{}.is_over(s.board); }
  int score(const State& s, riposte::Player p) const { return Rules{}.score(s.board, p); }
};

/// `milliseconds`, unless it is 0, stands in for `playouts`.
riposte::Contestant<Transcribed> own_player(std::int64_t playouts, std::int64_t milliseconds) {
  riposte::MonteCarloOptions options{.iterations = playouts};
  if (milliseconds > 0) options = {.time = std::chrono::milliseconds{milliseconds}};
  return {"mcts", [options](const Transcribed::State& state, Rng& rng) mutable {
            options.seed = rng();
            return riposte::mcts(Rules{}, state.board, options);
          }};
}

riposte::Contestant<Transcribed> peer_player(const std::string& peer, std::int64_t playouts,
                                             std::int64_t milliseconds) {
  const std::vector<std::string> command{
      milliseconds > 0 ? "mcts_timed" : "mcts_moves",
      std::to_string(milliseconds > 0 ? milliseconds : playouts)};
  return {peer, [=](const Transcribed::State& state, Rng&) {
            int column = 0;
            std::istringstream(bench::ask(peer, command, state.columns + "\n")) >> column;
            for (const Rules::Move drop : Transcribed{}.moves(state)) {
              if (column_of(drop) + 1 == column) return drop;
            }
            throw std::runtime_error(peer + " named no open column after " + state.columns);
          }};
}

Transcribed::State random_opening(Rng& rng) {
  Transcribed::State state;
  while (state.columns.size() < 4) {
    state = Transcribed{}.next(state, Rules{}.random_move(state.board, rng));
  }
  return state;
}

int run(examples::Arguments arguments) {
  examples::CommandLine command_line(
      "montecarlo_bench [PEER...] [--work WORK]\n"
      "A match is against the first peer.");
  std::vector<std::string> peers;
  std::string work = "speed";
  std::int64_t playouts = 100'000;
  std::int64_t milliseconds = 0;
  std::int64_t runs = 5;
  std::int64_t seed = 0;
  command_line.words(peers, 8)
      .choice("work", work,
              {"speed", "tiny", "large", "hidden", "styles", "batches", "deal", "match"},
              "what to measure")
      .number("playouts", playouts, 2, 1'000'000'000, "for each search")
      .number("ms", milliseconds, 0, 1'000'000, "for each move of a match, in place of playouts")
      .number("runs", runs, 1, 1'000'000, "searches or games to time")
      .number("seed", seed, 0, examples::any_number, "chooses a match's openings");
  const examples::MatchCommand match(command_line, 100);
  if (!command_line.parse(arguments)) return 0;

  if (match.merges()) {
    match.merge(peers);
  } else if (work == "speed") {
    compare_speed(peers, playouts, static_cast<int>(runs));
  } else if (work == "tiny") {
    tiny_budget();
  } else if (work == "large") {
    large_budget();
  } else if (work == "hidden") {
    crazy_eights_speed(playouts, static_cast<int>(runs));
  } else if (work == "styles") {
    compare_move_styles(playouts, static_cast<int>(runs));
  } else if (work == "batches") {
    fill_batches(playouts, static_cast<int>(runs));
  } else if (work == "deal") {
    whist_deal_speed(static_cast<int>(runs));
  } else {
    if (peers.empty())
      throw std::runtime_error("a match needs a peer; see also montecarlo_strength");
    match.report(riposte::play_match(
        Transcribed{}, random_opening, own_player(playouts, milliseconds),
        peer_player(peers.front(), playouts, milliseconds), match.options({.seed = seed})));
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run_program("montecarlo_bench", argc, argv, run);
}
