// Connect Four self-play with a neural network, which prints positions to train it on.

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <riposte/montecarlo/mcts.hpp>

#include "common/command_line.hpp"
#include "common/streams.hpp"
#include "connect_four/rules.hpp"
#include "self_play/network.hpp"

namespace {

using connect_four::Rules;
using self_play::Network;

/// The moves of each game that are drawn from the policy, so that games differ.
constexpr int opening_moves = 12;

std::size_t column_index(Rules::Move drop) { return static_cast<std::size_t>(column_of(drop)); }

std::vector<float> encoded(std::span<const Rules::State> states) {
  std::vector<float> boards;
  boards.reserve(states.size() * Network::board_size);
  for (const Rules::State& state : states) {
    for (const connect_four::Cells stones : {state.mover, state.waiter}) {
      for (const int cell : riposte::BitMoves<int>{connect_four::whole_board})
        boards.push_back(static_cast<float>(stones >> cell & 1U));
    }
  }
  return boards;
}

/// A batch predictor: the search gathers states, and the network sees them all in one call.
struct Predictor {
  const Network* network;

  std::vector<riposte::Prediction> operator()(std::span<const Rules::State> states) const {
    std::vector<float> boards = encoded(states);
    const Network::Output output = network->run(boards);
    std::vector<riposte::Prediction> predictions(states.size());
    for (std::size_t index = 0; index < states.size(); ++index) {
      const double for_first =
          output.values[index] * (Rules{}.to_move(states[index]) == 0 ? 1.0 : -1.0);
      predictions[index].values = {for_first, -for_first};
      for (const Rules::Move drop : Rules{}.moves(states[index])) {
        predictions[index].priors.push_back(
            output.priors[index * Network::policy_size + column_index(drop)]);
      }
    }
    return predictions;
  }
};

/// Prints a row for each position, once the game's result is known.
void play_game(const Network& network, riposte::MonteCarloOptions options, riposte::Rng rng) {
  const Rules game;
  riposte::Mcts tree{game, {}, Predictor{&network}};
  std::string columns;
  std::vector<std::array<double, Network::policy_size>> targets;
  while (!game.is_over(tree.root())) {
    options.seed = rng();
    options.temperature = tree.root().stones < opening_moves ? 1 : 0;
    const auto found = tree.search(options);
    auto& target = targets.emplace_back();
    for (std::size_t index = 0; index < found.root_moves.size(); ++index)
      target[column_index(found.root_moves[index].move)] = found.policy[index];
    columns += std::to_string(column_of(*found.move) + 1);
    tree.advance(*found.move);
  }
  for (std::size_t ply = 0; ply < targets.size(); ++ply) {
    examples::print("{},{:.4f},{}\n", columns.substr(0, ply), fmt::join(targets[ply], ","),
                    game.score(tree.root(), static_cast<riposte::Player>(ply % 2)));
  }
}

int run(examples::Arguments arguments) {
  std::int64_t games = 10;
  std::int64_t iterations = 800;
  std::int64_t batch = 32;
  std::int64_t seed = 0;
  std::string model;
  std::string copy;
  constexpr std::int64_t any = examples::any_number;
  examples::CommandLine command_line(
      "self_play [OPTIONS]  a network plays Connect Four against itself; print training rows");
  command_line.number("games", games, 0, any, "games to play")
      .number("iterations", iterations, 1, any, "iterations for a move")
      .number("batch", batch, 1, 1024, "most positions in one call of the network")
      .number("seed", seed, 0, any, "chooses the noise and the openings")
      .text("model", model, "an ONNX file, in place of the untrained network")
      .text("save", copy, "write the network to this ONNX file");
  if (!command_line.parse(arguments)) return EXIT_SUCCESS;

  const Network network(model, copy);
  examples::print("moves,p1,p2,p3,p4,p5,p6,p7,result\n");
  for (std::int64_t game = 0; game < games; ++game) {
    play_game(network, {.iterations = iterations, .batch = batch, .noise = 0.25},
              riposte::Rng(seed, static_cast<std::uint64_t>(game)));
  }
  return EXIT_SUCCESS;
}

}  // namespace

int main(int argc, char** argv) { return examples::run_program("self_play", argc, argv, run); }
