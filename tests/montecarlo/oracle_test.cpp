// Every field of a result of `mcts`, against brute force on random games. The environment variable
// RIPOSTE_ORACLE_GAMES sets how many games each kind of game gets.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include <riposte/montecarlo/mcts.hpp>

#include "montecarlo/proof_games.hpp"

namespace {

using games::ProofGame;
using riposte::Player;
using Found = riposte::Analysis<int, double>;

/// The state in which a game ends, and the moves to there.
struct End {
  int state;
  int moves;
  auto operator<=>(const End&) const = default;
};

/// Each player wants the highest score, and then the quickest win or slowest loss. With ties
/// between ends that differ for the others there are several right answers, so it finds them all.
template <class G>
class Oracle {
 public:
  explicit Oracle(const G& game) : game_(game) {}

  bool repeats([[maybe_unused]] int s) const {
    if constexpr (riposte::HasRepetition<G>) return !game_.is_over(s) && game_.is_repetition(s);
    return false;
  }
  bool stops(int s) const { return game_.is_over(s) || repeats(s); }
  std::int64_t score(End end, Player p) const {
    return repeats(end.state) ? 0 : game_.score(end.state, p);
  }

  /// A member of the winning team, or -1.
  Player winner(End end) const {
    for (Player p = 0; p < game_.teams() && game_.teams() > 1; ++p) {
      const auto beaten = [&](Player other) {
        return other == p || score(end, p) > score(end, other);
      };
      if (std::ranges::all_of(std::views::iota(0, game_.teams()), beaten)) return p;
    }
    return -1;
  }

  /// Where best play can end after `move`, counting that move.
  std::set<End> after(int s, int move) {
    const int next = game_.next(s, move);
    if (stops(next)) return {{next, 1}};
    if (!known_.contains(next)) {
      std::set<End> ends;
      for (const int reply : game_.moves(next)) {
        for (const End end : after(next, reply)) {
          if (is_best(next, reply, end)) ends.insert({end.state, end.moves + 1});
        }
      }
      known_[next] = ends;
    }
    return known_[next];
  }

  /// Whether no other move is bound to be better than `move`, if that leads to `end`.
  bool is_best(int s, int move, End end) {
    const Player p = game_.to_move(s);
    if (ends_choice(end, p)) return true;
    return std::ranges::all_of(game_.moves(s), [&](int other) {
      return other == move || std::ranges::any_of(after(s, other), [&](End rival) {
               return rank(rival, p) <= rank(end, p);
             });
    });
  }

  /// Whether the winner of `end` is sure to win as much and as soon after `move`.
  bool forces(int s, int move, End end) {
    const Player p = winner(end);
    for (const End found : after(s, move)) {
      if (winner(found) == p && rank(found, p) >= rank(end, p)) return true;
    }
    const int next = game_.next(s, move);
    if (stops(next)) return false;
    const auto holds = [&](int reply) { return forces(next, reply, {end.state, end.moves - 1}); };
    return game_.team(game_.to_move(next)) == p ? std::ranges::any_of(game_.moves(next), holds)
                                                : std::ranges::all_of(game_.moves(next), holds);
  }

 private:
  std::pair<std::int64_t, int> rank(End end, Player p) const {
    if (winner(end) < 0) return {score(end, p), 0};
    return {score(end, p), winner(end) == game_.team(p) ? 1000 - end.moves : end.moves - 1000};
  }

  /// At its upper bound a player takes a draw without looking for a win that scores the same. Of
  /// two teams, neither counts on the other to help it to a quicker win.
  bool ends_choice([[maybe_unused]] End end, [[maybe_unused]] Player p) const {
    if constexpr (riposte::HasScoreBounds<G>) {
      if (game_.is_zero_sum() || score(end, p) < game_.score_bounds(0, p).upper) return false;
      return winner(end) < 0 || (game_.teams() == 2 && winner(end) == game_.team(p));
    }
    return false;
  }

  const G& game_;
  std::map<int, std::set<End>> known_;
};

/// The name of the first field that is wrong, or nothing.
template <class G>
std::string wrong_field(const G& game, Oracle<G>& oracle, int root, const Found& found,
                        Player player, bool is_capped = false) {
  const auto worth = [&](End end) { return static_cast<double>(oracle.score(end, player)); };
  if (!std::ranges::equal(found.root_moves, game.moves(root), {},
                          &riposte::RootMove<int, double>::move))
    return "root_moves";
  if (!found.move || found.line.empty() || found.line.front() != *found.move) return "move";
  if (found.root_moves.at(static_cast<std::size_t>(*found.move)).value != found.value)
    return "root_moves";
  End end{root, 0};
  for (const int move : found.line) {
    if (end.moves > 0 && oracle.stops(end.state)) return "line";
    if (std::ranges::count(game.moves(end.state), move) != 1) return "line";
    end = {game.next(end.state, move), end.moves + 1};
  }
  // A full tree holds no finished games, and of earlier searches only the mover's own means.
  const bool is_mover = game.team(player) == game.team(game.to_move(root));
  for (const auto& listed : found.root_moves) {
    if (is_capped && !is_mover) break;
    const End next{game.next(root, listed.move), 1};
    if (listed.visits > 0 && oracle.stops(next.state) && listed.value != worth(next))
      return "root_moves";
  }
  if (!found.proven && !found.distance) return "";
  if (!oracle.stops(end.state) || worth(end) != found.value) return "the end of the line";
  if (found.distance != (oracle.winner(end) < 0 ? std::nullopt : std::optional{end.moves}))
    return "distance";
  if (found.distance && !oracle.forces(root, *found.move, end)) return "a forced distance";
  if (!found.proven) return "";
  return oracle.after(root, *found.move).contains(end) && oracle.is_best(root, *found.move, end)
             ? ""
             : "proven";
}

struct Counts {
  int proofs = 0;
  int unproven_distances = 0;
};

/// Plays a game out with one tree, and judges each search on the way.
template <class G>
void check_game(int seed, Counts& counts) {
  const G game(static_cast<std::uint64_t>(seed));
  Oracle<G> oracle(game);
  riposte::Rng rng(seed);
  riposte::Mcts tree{game, 0};
  const int threads = rng.below(16) == 0 ? 2 + rng.below(2) : 1;
  const double memory = rng.below(16) == 0 ? 0.004 : 1024;
  while (!game.is_over(tree.root())) {
    const int root = tree.root();
    const Player player = rng.below(4) == 0 ? rng.below(game.players()) : game.to_move(root);
    const riposte::MonteCarloOptions options{
        .iterations = rng.below(4 << rng.below(9)),
        .seed = rng(),
        .nodes = rng.below(8) == 0 ? rng.below(300) : riposte::unlimited,
        .threads = threads,
        .player = player,
        .memory_mb = memory,
        .ties = rng.below(2) == 0 ? riposte::Ties::first : riposte::Ties::random};
    const std::uint64_t visits = tree.visits();
    ProofGame::successors = 0;
    const Found found = tree.search(options);
    // Each thread finishes its iteration, which may look at every move of each state.
    const auto expanded = static_cast<std::int64_t>(found.stats.expanded);
    const bool is_counted = ProofGame::successors == found.stats.expanded;
    const bool is_within =
        expanded - std::int64_t{threads} * (game.size() + 3) * 4 <= options.nodes &&
        tree.visits() <= visits + static_cast<std::uint64_t>(options.iterations);
    const std::string wrong = is_counted && is_within
                                  ? wrong_field(game, oracle, root, found, player, memory < 1)
                                  : "stats";
    REQUIRE_MESSAGE(wrong.empty(), wrong, " in game ", seed, " at ", root);
    counts.proofs += found.proven ? 1 : 0;
    counts.unproven_distances += found.distance && !found.proven ? 1 : 0;
    if (rng.below(4) == 0) continue;
    const int move = rng.below(2) == 0 ? *found.move : riposte::random_move(game, root, rng);
    rng.below(2) == 0 ? tree.advance(move) : tree.set_root(game.next(root, move));
  }
}

int game_count() {
  const char* const text = std::getenv("RIPOSTE_ORACLE_GAMES");
  return text == nullptr ? 1000 : std::stoi(text);
}

}  // namespace

TEST_CASE_TEMPLATE("every field of a result agrees with brute force", G, ProofGame,
                   games::BoundedProofGame, games::RepeatingProofGame) {
  Counts counts;
  for (int seed = 0; seed < game_count(); ++seed) check_game<G>(seed, counts);
  CHECK(counts.proofs > game_count());
  CHECK(counts.unproven_distances > game_count() / 50);
}

TEST_CASE("a search proves every game, and a guided one claims nothing false") {
  for (int seed = 0; seed < game_count() / 5; ++seed) {
    const games::BoundedProofGame game(static_cast<std::uint64_t>(seed));
    Oracle oracle(game);
    const auto guess = [&](int state) {
      riposte::Prediction prediction;
      for (Player p = 0; p < game.players(); ++p)
        prediction.values.push_back(static_cast<double>(game.score(state, p)));
      return prediction;
    };
    const Found plain = riposte::mcts(game, 0, {.iterations = 200'000, .seed = seed});
    const Found guided =
        riposte::mcts(game, 0, {.iterations = 300, .threads = 1 + seed % 2}, guess);
    INFO("game ", seed);
    CHECK(plain.proven);
    CHECK(wrong_field(game, oracle, 0, plain, game.to_move(0)) == "");
    CHECK(wrong_field(game, oracle, 0, guided, game.to_move(0)) == "");
  }
}
