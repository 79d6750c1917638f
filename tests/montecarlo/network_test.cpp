// What a program that trains a network needs: batches, noise, a temperature and a target.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <numeric>
#include <set>
#include <span>
#include <vector>

#include <doctest/doctest.h>

#include <riposte/montecarlo/mcts.hpp>

#include "models/hex.hpp"
#include "montecarlo/searches.hpp"

namespace {

using namespace games::sampled;
using doctest::Approx;
using doctest::Contains;
using riposte::mcts;
using riposte::Prediction;
using Hex = models::Hex<7>;
using States = std::span<const Hex::State>;
using Network = std::function<std::vector<Prediction>(States)>;

/// Uneven values and priors, which depend only on the state.
std::vector<Prediction> guesses(States states) {
  std::vector<Prediction> predictions;
  for (const Hex::State& state : states) {
    Rng rng(Hex{}.key(state));
    const double lead = rng.unit() - 0.5;
    Prediction& prediction = predictions.emplace_back(Prediction{.values = {lead, -lead}});
    prediction.priors.resize(Hex{}.moves(state).size());
    for (double& prior : prediction.priors) prior = std::pow(rng.unit(), 8);
  }
  return predictions;
}

}  // namespace

TEST_CASE("batches are filled, and with different states") {
  for (const int threads : {1, 2}) {
    std::mutex mutex;
    std::vector<std::size_t> sizes;
    std::set<std::uint64_t> keys;
    const Network counted = [&](States states) {
      const std::scoped_lock lock(mutex);
      sizes.push_back(states.size());
      for (const Hex::State& state : states) keys.insert(Hex{}.key(state));
      return guesses(states);
    };
    CHECK(playouts(mcts(Hex{}, {}, {.iterations = 3200, .threads = threads}, counted)) == 3200);
    CHECK(std::ranges::max(sizes) == 32);
    CHECK(std::ranges::count(sizes, 32U) >= 90);
    CHECK(keys.size() > 3100);
  }
}

TEST_CASE("a batch that is answered wrongly is named") {
  const Network short_of_one = [](States states) { return guesses(states.subspan(1)); };
  CHECK_THROWS_WITH((void)mcts(Hex{}, {}, {}, short_of_one), Contains("each state"));
}

TEST_CASE("noise varies a search by its seed, and leaves a kept tree's priors alone") {
  const Network network = guesses;
  const auto first_choice = [&](int seed, double noise) {
    return *mcts(Hex{}, {}, {.iterations = 0, .seed = seed, .noise = noise}, network).move;
  };
  std::set<int> plain;
  std::set<int> noisy;
  for (int seed = 0; seed < 20; ++seed) {
    const auto visited = [&](double noise) {
      return *mcts(Hex{}, {}, {.iterations = 1, .seed = seed, .noise = noise}, network).move;
    };
    plain.insert(visited(0));
    noisy.insert(visited(0.75));
  }
  CHECK(plain.size() == 1);
  CHECK(noisy.size() > 5);

  riposte::Mcts tree{Hex{}, {}, network};
  static_cast<void>(tree.search({.iterations = 0, .noise = 1}));
  CHECK(tree.search({.iterations = 0}).move == first_choice(0, 0));
}

TEST_CASE("a temperature draws the move from the policy") {
  const auto bet = [](double prize) { return Tree::dice({{1, Tree::leaf(prize)}}); };
  const auto root = Tree::turn(0, {bet(0), bet(0.75), bet(1)});
  for (const double temperature : {1.0, 0.4}) {
    double drawn = 0;
    double expected = 0;
    for (int seed = 0; seed < 400; ++seed) {
      const Found found =
          by_guided_mcts(root, {.iterations = 20, .seed = seed, .temperature = temperature});
      const auto weight = [&](std::size_t at) {
        return std::pow(found.policy[at], 1 / temperature);
      };
      expected += weight(2) / (weight(0) + weight(1) + weight(2));
      drawn += found.move == 2 ? 1 : 0;
      CHECK(found.value == found.root_moves.at(static_cast<std::size_t>(*found.move)).value);
    }
    CHECK(std::abs(drawn - expected) < 30);
    CHECK(drawn < 400);
  }
}

TEST_CASE("the policy follows the solver, and not the visits") {
  // Move 0 looks good until its last reply is tried.
  std::vector<Tree::Node> replies(30, Tree::leaf(1));
  replies.push_back(Tree::leaf(-1));
  const auto toss = Tree::dice({{0.5, Tree::leaf(-1)}, {0.5, Tree::leaf(1)}});
  const auto root = Tree::turn(0, {Tree::turn(1, replies), toss, toss});
  int overruled = 0;
  for (int iterations = 0; iterations < 100; ++iterations) {
    const Found found = by_guided_mcts(root, {.iterations = iterations});
    CHECK(std::accumulate(found.policy.begin(), found.policy.end(), 0.0) == Approx(1));
    CHECK(std::ranges::max_element(found.policy) - found.policy.begin() == found.move);
    if (found.root_moves[0].value != -1 || found.root_moves[0].visits < 2) continue;
    CHECK(found.policy[0] == 0);
    overruled +=
        found.root_moves[0].visits == static_cast<std::uint64_t>(std::ranges::max(visits(found)));
  }
  CHECK(overruled > 0);
}
