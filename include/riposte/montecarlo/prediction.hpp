#pragma once

#include <riposte/core/detail/hide_macros.inc>

#include <concepts>
#include <ranges>
#include <span>
#include <vector>

#include <riposte/core/evaluator.hpp>

namespace riposte {

/// What an evaluator tells a tree search about a state where a player is to move. Any type with
/// two such ranges will do.
struct Prediction {
  /// For each player, on the scale of `score`.
  std::vector<double> values{};
  /// For each move, in the order of `moves`, and up to a constant. Empty means all alike.
  std::vector<double> priors{};
};

template <class P>
concept PredictionLike = requires(P&& prediction) {
  { prediction.values } -> RangeOf<double>;
  { prediction.priors } -> RangeOf<double>;
};

/// A callable `(state)` that returns a `Prediction`. It takes the place of playouts.
template <class E, class G>
concept Predictor = requires(const E& predictor, const StateOf<G>& state) {
  { predictor(state) } -> PredictionLike;
};

/// A callable `(std::span<const State>)` that returns a range with a `Prediction` for each.
template <class E, class G>
concept BatchPredictor =
    !Predictor<E, G> && requires(const E& predictor, std::span<const StateOf<G>> states) {
      { predictor(states) } -> std::ranges::input_range;
      requires PredictionLike<std::ranges::range_reference_t<decltype(predictor(states))>>;
    };

template <class E, class G>
concept TreeEvaluator = Evaluator<E, G> || Predictor<E, G> || BatchPredictor<E, G>;

}  // namespace riposte

#include <riposte/core/detail/restore_macros.inc>
