#pragma once

#include <riposte/core/detail/hide_macros.inc>

#include <cstdint>
#include <optional>

#include <riposte/core/detail/budget.hpp>
#include <riposte/core/detail/config.hpp>
#include <riposte/core/limits.hpp>
#include <riposte/core/random.hpp>
#include <riposte/core/stop.hpp>
#include <riposte/core/types.hpp>

namespace riposte {

/// The iterations of a search that is given no limit of any kind.
inline constexpr std::int64_t default_iterations = 10'000;

/// The options of `mcts`, `ismcts` and `flat_monte_carlo`. The first limit to be reached ends it.
struct MonteCarloOptions {
  /// Playouts or evaluations, over all threads.
  Count iterations = unlimited;
  Seed seed{};
  Seconds time = no_time_limit;
  /// Successors generated. A playout that has begun is finished.
  Count nodes = unlimited;
  StopToken stop{};
  Count threads = 1;
  /// Whom the value is for. By default, the player to move.
  std::optional<Player> player{};
  /// `adversarial` opponents each play for their own score.
  Opponents opponents = Opponents::adversarial;
  /// A playout that is not over after this many moves is scored where it stands.
  Count playout_moves = 1000;
  /// For the trees: the weight of exploration, in units of the range of the scores seen.
  double exploration = 0.6;
  /// For the trees: at this size they stop growing, and the playouts go on.
  Megabytes memory_mb = 1024;
  Ties ties = Ties::first;
  Clock clock = steady_time;
  /// For a `BatchPredictor`: the most states in one call.
  Count batch = 32;
  /// With a predictor: the share of the root's priors that is replaced by Dirichlet noise.
  double noise = 0;
  /// For the trees: above 0, the move is drawn in proportion to `policy` to the power of 1 / this.
  double temperature = 0;
};

namespace detail::mc {

inline constexpr double most_exploration = 1000;
inline constexpr std::int64_t largest_batch = 4096;

/// Checks the options, and returns the iterations to run.
[[nodiscard, RIPOSTE_COLD]] inline std::int64_t checked_iterations(
    const MonteCarloOptions& options) {
  checked_option("nodes", options.nodes, 0);
  checked_option("playout_moves", options.playout_moves, 0);
  checked_threads(options.threads);
  const bool explores = options.exploration >= 0 && options.exploration <= most_exploration;
  if (!explores) fail("the option .exploration must be between 0 and 1000");
  if (!(options.memory_mb >= 0)) fail("the option .memory_mb is negative");
  checked_option("batch", options.batch, 1, largest_batch);
  const bool is_share = options.noise >= 0 && options.noise <= 1;
  if (!is_share) fail("the option .noise must be between 0 and 1");
  if (!(options.temperature >= 0)) fail("the option .temperature is negative or NaN");
  const Budget others(options.nodes, options.time, options.stop, options.clock);
  if (options.iterations == unlimited && !others.is_limited()) return default_iterations;
  return checked_option("iterations", options.iterations, 0);
}

/// One thread's part of `total`. Fixed parts keep a seeded search the same from run to run.
[[nodiscard]] constexpr std::int64_t thread_quota(std::int64_t total, int thread, int threads) {
  return total / threads + (thread < total % threads ? 1 : 0);
}

}  // namespace detail::mc
}  // namespace riposte

#include <riposte/core/detail/restore_macros.inc>
