#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "crazy_eights/game.hpp"
#include "crazy_eights/strong/style.hpp"

namespace crazy_eights {

/// What the other player may hold, and how they may play.
struct Guess {
  Cards hand;
  const Style* style;
};

/// Guesses in proportion to how well they explain the other player's moves: every pick-up, every
/// suit named and every card not played is evidence.
///
/// It is a Metropolis chain over the order in which the hidden cards were dealt and drawn. That
/// order fixes the other hand at each past turn, and a style then gives each move a likelihood.
class Belief {
 public:
  /// The other player has one of the `candidates` styles.
  Belief(const View& view, std::span<const Style> candidates, riposte::Rng& rng)
      : now_(view.history.opening(), out_of_play(view)), candidates_(candidates) {
    const Player other = 1 - view.viewer;
    std::vector<Slot> played;
    arrivals_.assign(static_cast<std::size_t>(now_.table.size(other)), 0);
    for (const Move move : view.history.moves()) {
      if (now_.table.turn == other) record(move, played);
      if (move == Move::pick_up) {
        now_.pick_up(0);
      } else {
        now_.play(move);
      }
    }
    now_.table = view.table;
    received_ = arrivals_.size();
    fill_slots(std::move(played), view.unseen, rng);
    rethink_style(rng);
  }

  /// The present, without the other hand.
  [[nodiscard]] const Situation& now() const { return now_; }

  /// As many as `work` pays for, where trying a swap costs 1. Neighbouring guesses are alike.
  [[nodiscard]] std::vector<Guess> guesses(int work, riposte::Rng& rng) {
    constexpr int swaps_per_guess = 16;
    constexpr int guesses_per_style = 8;
    const int warm_up = work / 16;
    std::vector<Guess> found;
    work_done_ = 0;
    for (int round = 1; work_done_ < work || found.empty(); ++round) {
      for (int swap = 0; swap < swaps_per_guess; ++swap) try_swap(rng);
      work_done_ += swaps_per_guess;
      if (round % guesses_per_style == 0) rethink_style(rng);
      if (work_done_ >= warm_up) found.push_back({hand_at(turns_.size()), style_});
    }
    return found;
  }

 private:
  /// Later than any turn.
  static constexpr std::size_t never = std::size_t{2} * card_count;

  struct Slot {
    Cards card;
    /// The turn on which it was played.
    std::size_t departure = never;
  };

  /// One of the other player's, with the hand that the slots now give them.
  struct Turn {
    Situation situation;
    Move move;
    double likelihood = 1;

    [[nodiscard]] Cards& hand() { return situation.table.hand(situation.table.turn); }
  };

  static Cards out_of_play(const View& view) {
    Cards in_play = view.unseen | view.table.hand(view.viewer);
    for (const Move move : view.history.moves()) {
      if (move != Move::pick_up) in_play |= about(move).card_set;
    }
    return ~in_play;
  }

  void record(Move move, std::vector<Slot>& played) {
    if (move == Move::pick_up) {
      const auto taken = static_cast<std::size_t>(now_.table.pick_up_size());
      arrivals_.insert(arrivals_.end(), taken, turns_.size() + 1);
    } else {
      played.push_back({about(move).card_set, turns_.size()});
    }
    turns_.push_back({now_, move});
  }

  /// A possible order to start from: the cards played came first.
  void fill_slots(std::vector<Slot> played, Cards unseen, riposte::Rng& rng) {
    slots_ = std::move(played);
    const auto known = static_cast<std::ptrdiff_t>(slots_.size());
    for_each_card(unseen, [&](Card card) { slots_.push_back({just(card)}); });
    riposte::shuffle(slots_.begin() + known, slots_.end(), rng);
    arrivals_.resize(slots_.size(), never);
    for (std::size_t turn = 0; turn < turns_.size(); ++turn) turns_[turn].hand() = hand_at(turn);
  }

  [[nodiscard]] Cards hand_at(std::size_t turn) const {
    Cards hand = 0;
    for (std::size_t slot = 0; slot < received_; ++slot) {
      hand |= arrivals_[slot] <= turn && turn <= slots_[slot].departure ? slots_[slot].card : 0;
    }
    return hand;
  }

  double likelihood(const Style& style, const Turn& turn) {
    constexpr int cost = 4;
    if (turn.situation.table.plays() == 0) return 1;
    work_done_ += cost;
    return style.likelihood(turn.situation, turn.move);
  }

  /// Exchanging two cards changes the hand only between their arrivals.
  void try_swap(riposte::Rng& rng) {
    const std::size_t one = rng.below(received_);
    const std::size_t another = rng.below(slots_.size());
    const auto [early, late] = std::minmax(one, another);
    if (slots_[early].departure < arrivals_[late]) return;
    const Cards both = slots_[early].card ^ slots_[late].card;
    const std::size_t first = arrivals_[early];
    const std::size_t last = std::min(arrivals_[late], turns_.size());

    double needed = rng.unit();
    for (std::size_t turn = first; turn < last; ++turn) needed *= turns_[turn].likelihood;
    double reached = 1;
    for (std::size_t turn = first; turn < last; ++turn) {
      Turn changed = turns_[turn];
      changed.hand() ^= both;
      proposed_[turn] = likelihood(*style_, changed);
      reached *= proposed_[turn];
      if (reached < needed) return;
    }
    for (std::size_t turn = first; turn < last; ++turn) {
      turns_[turn].hand() ^= both;
      turns_[turn].likelihood = proposed_[turn];
    }
    std::swap(slots_[early], slots_[late]);
  }

  /// Draws a style in proportion to how well it explains the moves, given the present order.
  void rethink_style(riposte::Rng& rng) {
    double total = 0;
    for (const Style& style : candidates_) {
      double weight = style.prior;
      for (std::size_t turn = 0; turn < turns_.size(); ++turn) {
        proposed_[turn] = likelihood(style, turns_[turn]);
        weight *= proposed_[turn];
      }
      total += weight;
      if (rng.unit() * total > weight) continue;
      style_ = &style;
      for (std::size_t turn = 0; turn < turns_.size(); ++turn) {
        turns_[turn].likelihood = proposed_[turn];
      }
    }
  }

  Situation now_;
  std::span<const Style> candidates_;
  std::vector<Turn> turns_;
  /// The other player's cards in the order that they came, and then the deck.
  std::vector<Slot> slots_;
  /// For each slot, the first turn on which its card was in the hand.
  std::vector<std::size_t> arrivals_;
  std::size_t received_ = 0;
  int work_done_ = 0;
  const Style* style_ = candidates_.data();
  std::array<double, never> proposed_{};
};

}  // namespace crazy_eights
