#pragma once

#include <riposte/core/result.hpp>
#include <riposte/montecarlo/options.hpp>

#include "montecarlo/games.hpp"
#include "support/drawn_tree.hpp"

// Searches of a drawn tree. pitfalls_test.cpp compiles them, once for all the tests.
namespace games::sampled {

using Tree = Open<DrawnTree<double>>;
using Found = riposte::Analysis<int, double>;

Found by_mcts(const Tree::Node& root, const riposte::MonteCarloOptions& options = {});
/// With a predictor that knows nothing.
Found by_guided_mcts(const Tree::Node& root, const riposte::MonteCarloOptions& options = {});
Found by_ismcts(const Tree::Node& root, const riposte::MonteCarloOptions& options = {});
Found by_flat(const Tree::Node& root, const riposte::MonteCarloOptions& options = {});

}  // namespace games::sampled
