#pragma once

#include <string_view>
#include <vector>

#include <boost/hana/for_each.hpp>
#include <boost/hana/tuple.hpp>
#include <boost/hana/unpack.hpp>

#include "gridworld/danger.hpp"
#include "gridworld/game.hpp"
#include "gridworld/route.hpp"

namespace gridworld {

/// What NOVEL measures in a state.
struct Outlook {
  int score = 0;
  int points = 0;
  int steps = 0;
  double danger = 0;
  bool caught = false;
};

template <class Measure>
struct Term {
  std::string_view name;
  double weight;
  Measure Outlook::* measure;

  [[nodiscard]] constexpr double of(const Outlook& outlook) const {
    return weight * static_cast<double>(outlook.*measure);
  }
};

/// NOVEL is the sum of these.
inline constexpr auto novel_terms = boost::hana::make_tuple(
    Term<int>{"score", 1, &Outlook::score}, Term<int>{"route_points", 1, &Outlook::points},
    Term<int>{"route_steps", -1, &Outlook::steps}, Term<double>{"danger", -1000, &Outlook::danger},
    Term<bool>{"caught", -2000, &Outlook::caught});

struct NamedValue {
  std::string_view name;
  double value;
};

/// The NOVEL evaluation for one game. It remembers what it works out, so each thread needs its own.
class Novel {
 public:
  /// `game` must outlive it. `expected` is the kind of enemy that it judges danger by.
  explicit Novel(const Game& game, EnemyKind expected = EnemyKind::random)
      : route_(game.maze()), danger_(game, expected) {}

  /// Call before each decision. An agent that has long found nothing safe to eat grows bolder.
  void aim(const State& root) {
    route_.aim(root);
    idle_steps_ = root.items.count() == items_ ? idle_steps_ + 1 : 0;
    items_ = root.items.count();
    caution_ = 1 / (1 + (idle_steps_ / patience) * (idle_steps_ / patience));
  }

  /// The evaluator to hand to a search.
  [[nodiscard]] auto evaluator() {
    return [this](const State& state, riposte::Player player) {
      const double value = value_of(outlook(state));
      return player == agent_player ? value : -value;
    };
  }

  [[nodiscard]] std::vector<NamedValue> explain(const State& state) {
    const Outlook seen = outlook(state);
    std::vector<NamedValue> terms;
    boost::hana::for_each(novel_terms,
                          [&](const auto& term) { terms.push_back({term.name, term.of(seen)}); });
    return terms;
  }

 private:
  static constexpr double patience = 40;

  [[nodiscard]] static double value_of(const Outlook& seen) {
    return boost::hana::unpack(novel_terms,
                               [&](const auto&... term) { return (... + term.of(seen)); });
  }

  /// A lost state keeps its route, so that death never looks like a way out of a long one.
  [[nodiscard]] Outlook outlook(const State& state) {
    const Haul haul = route_.haul(state);
    return {.score = state.score,
            .points = haul.points,
            .steps = haul.steps,
            .danger = state.status == Status::playing ? caution_ * danger_.risk(state) : 0,
            .caught = state.status == Status::lost};
  }

  Route route_;
  Danger danger_;
  int items_ = 0;
  int idle_steps_ = 0;
  double caution_ = 1;
};

}  // namespace gridworld
