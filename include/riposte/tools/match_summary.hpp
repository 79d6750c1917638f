#pragma once

#include <riposte/core/detail/hide_macros.inc>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

#include <riposte/core/error.hpp>
#include <riposte/tools/match_record.hpp>

namespace riposte {

/// A measured value and its 95% interval.
struct Estimate {
  double value = 0;
  double lower = 0;
  double upper = 0;

  bool operator==(const Estimate&) const = default;
};

/// A sequential probability ratio test: is A ahead of B by `elo1`, or only by `elo0`?
struct Sprt {
  double elo0 = 0;
  double elo1 = 10;
  /// The risk of accepting `elo1` when `elo0` is true.
  double alpha = 0.05;
  /// The risk of the opposite mistake.
  double beta = 0.05;
};

enum class Verdict : std::uint8_t { undecided, elo0, elo1 };

struct SprtState {
  /// The log-likelihood ratio, and the bounds at which it decides.
  Estimate llr{};
  Verdict verdict = Verdict::undecided;
};

/// The totals of a match, from A's side.
class MatchSummary {
 public:
  /// The totals of the games so far, to which `add` can append.
  explicit MatchSummary(const MatchRecord& match)
      : teams_(match.identity.teams), games_per_deal_(match.identity.games_per_deal) {
    for (const GameRecord& game : match.games) add(game);
  }

  /// Games must come in the order of their indices.
  void add(const GameRecord& game) {
    if (games() > 0) {
      missing_ += game.index - last_index_ - 1;
      if (game.index / games_per_deal_ != last_index_ / games_per_deal_) {
        closed_.add(std::exchange(open_, {}));
        closed_scores_.add(std::exchange(open_scores_, {}));
      }
    } else {
      first_score_ = game.score;
    }
    last_index_ = game.index;
    ++results_[static_cast<std::size_t>(game.result)];
    open_.games += 1;
    if (game.result == GameResult::win) {
      open_.points += 1;
    } else if (game.result != GameResult::loss && games_per_deal_ > 1) {
      open_.points += game.shared_by > 0 ? 1.0 / game.shared_by : even_rate();
    }
    score_ += game.score;
    open_scores_.games += 1;
    open_scores_.points += game.score - first_score_;
    effort_[0] += game.effort[0];
    effort_[1] += game.effort[1];
  }

  [[nodiscard]] std::int64_t games() const { return wins() + losses() + draws() + unfinished(); }
  [[nodiscard]] std::int64_t wins() const { return count(GameResult::win); }
  [[nodiscard]] std::int64_t losses() const { return count(GameResult::loss); }
  [[nodiscard]] std::int64_t draws() const { return count(GameResult::draw); }
  [[nodiscard]] std::int64_t unfinished() const { return count(GameResult::unfinished); }
  /// How many games between the first and the last are absent.
  [[nodiscard]] std::int64_t missing() const { return missing_; }
  /// A's, then B's.
  [[nodiscard]] const std::array<Effort, 2>& effort() const { return effort_; }

  [[nodiscard]] double mean_score() const {
    return games() == 0 ? 0 : score_ / static_cast<double>(games());
  }

  /// `mean_score()` with Student's interval over the deals. It is unbounded for a single deal.
  [[nodiscard]] Estimate mean_score_interval() const {
    Moments played = closed_scores_;
    played.add(open_scores_);
    const double mean = mean_score();
    const double freedom = played.deals - 1;
    const double reach = freedom > 0
                             ? student_t(freedom) / played.games *
                                   std::sqrt(played.between_deals() * played.deals / freedom)
                             : infinity;
    return std::isfinite(reach) ? Estimate{mean, mean - reach, mean + reach}
                                : Estimate{mean, -infinity, infinity};
  }

  /// Where the sides change seats, a draw is shared among the teams that tied, and an unfinished
  /// game among all; from one seat, only wins count. The interval is Wilson's, for as many
  /// independent games as the deals are worth.
  [[nodiscard]] Estimate win_rate() const {
    if (games() == 0) return {even_rate(), 0, 1};
    const Spread found = spread();
    const double rate = found.rate;
    const double pull = z * z / found.independent_games;
    const double centre = (rate + pull / 2) / (1 + pull);
    const double reach = std::sqrt(pull * (rate * (1 - rate) + pull / 4)) / (1 + pull);
    return {rate, rate == 0 ? 0 : centre - reach, rate == 1 ? 1 : centre + reach};
  }

  /// How far A is ahead of B. Infinite if one side won every game.
  [[nodiscard]] Estimate elo() const {
    const auto to_elo = [&](double rate) { return 400 * std::log10(rate * rivals() / (1 - rate)); };
    const Estimate rate = win_rate();
    return {to_elo(rate.value), to_elo(rate.lower), to_elo(rate.upper)};
  }

  [[nodiscard]] SprtState test(const Sprt& sprt) const {
    const bool has_elos = sprt.elo0 < sprt.elo1 && sprt.elo0 >= -2000 && sprt.elo1 <= 2000;
    const bool has_risks = sprt.alpha > 0 && sprt.beta > 0 && sprt.alpha + sprt.beta < 1;
    if (!has_elos) {
      detail::fail("the sequential test needs elo0 below elo1, both within 2000 of 0");
    }
    if (!has_risks) {
      detail::fail("the sequential test needs alpha and beta above 0, with a sum below 1");
    }
    SprtState state{
        .llr = {0, std::log(sprt.beta / (1 - sprt.alpha)), std::log((1 - sprt.beta) / sprt.alpha)}};
    if (games() == 0) return state;
    const auto to_rate = [&](double elo) { return 1 / (1 + rivals() * std::pow(10, -elo / 400)); };
    const double rate0 = to_rate(sprt.elo0);
    const double rate1 = to_rate(sprt.elo1);
    const Spread found = spread();
    state.llr.value =
        found.independent_games * (found.rate * std::log(rate1 / rate0) +
                                   (1 - found.rate) * std::log((1 - rate1) / (1 - rate0)));
    if (state.llr.value <= state.llr.lower) state.verdict = Verdict::elo0;
    if (state.llr.value >= state.llr.upper) state.verdict = Verdict::elo1;
    return state;
  }

 private:
  static constexpr double infinity = std::numeric_limits<double>::infinity();
  /// The normal distribution's 97.5% quantile.
  static constexpr double z = 1.959963984540054;

  /// Student's 97.5% quantile. From 4 degrees of freedom, Fisher's series gives it within 0.1%.
  [[nodiscard]] static double student_t(double freedom) {
    if (freedom < 4)
      return std::array{12.7062, 4.3027, 3.1824}[static_cast<std::size_t>(freedom) - 1];
    return z +
           (2.372272 + (2.822499 + (2.555850 + 1.589534 / freedom) / freedom) / freedom) / freedom;
  }

  struct Deal {
    double games = 0;
    double points = 0;
  };

  /// Sums over deals, from which their variance follows.
  struct Moments {
    double deals = 0;
    double games = 0;
    double points = 0;
    double games_squared = 0;
    double points_squared = 0;
    double products = 0;

    void add(Deal deal) {
      deals += 1;
      games += deal.games;
      points += deal.points;
      games_squared += deal.games * deal.games;
      points_squared += deal.points * deal.points;
      products += deal.games * deal.points;
    }

    /// The sum of the squares by which the deals' points miss the mean for their games.
    [[nodiscard]] double between_deals() const {
      const double mean = points / games;
      return std::max(points_squared - 2 * mean * products + mean * mean * games_squared, 0.0);
    }
  };

  struct Spread {
    double rate;
    double independent_games;
  };

  /// Games on one deal share its luck, so the variance is taken between deals. One deal won and
  /// one lost are added to it, or a short run of equal deals would claim certainty.
  [[nodiscard]] Spread spread() const {
    Moments played = closed_;
    played.add(open_);
    Moments padded = played;
    const auto size = static_cast<double>(games_per_deal_);
    padded.add({size, size});
    padded.add({size, 0});
    const double rate = padded.points / padded.games;
    const double if_independent = padded.games * rate * (1 - rate);
    return {played.points / played.games, played.games * if_independent / padded.between_deals()};
  }

  [[nodiscard]] double rivals() const { return std::max(teams_ - 1, 1); }
  [[nodiscard]] double even_rate() const { return 1 / (1 + rivals()); }
  [[nodiscard]] std::int64_t count(GameResult result) const {
    return results_[static_cast<std::size_t>(result)];
  }

  int teams_;
  int games_per_deal_;
  std::array<std::int64_t, 4> results_{};
  std::array<Effort, 2> effort_{};
  double score_ = 0;
  std::int64_t last_index_ = 0;
  std::int64_t missing_ = 0;
  Moments closed_;
  Deal open_;
  /// Scores count from the first, so that a large offset does not swamp their squares.
  double first_score_ = 0;
  Moments closed_scores_;
  Deal open_scores_;
};

}  // namespace riposte

#include <riposte/core/detail/restore_macros.inc>
