#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <tuple>

#include <riposte/core/deal.hpp>
#include <riposte/game.hpp>

namespace models {

// Partnership Whist with spades as trumps. The pack is the top `hand_size` ranks of each suit.
class Whist {
 public:
  using Move = int;             // a card: 13 * suit + rank, with the ace highest
  using Cards = std::uint64_t;  // a bit for each card
  static constexpr int trumps = 3;

  struct Table {  // what everybody knows
    Cards unplayed = 0;
    std::array<Cards, 4> lacks{};  // the suits that each player has failed to follow
    int led = 0, best = 0;         // this trick's suit and winning card
    riposte::Player turn = 0, taker = 0;
    int lead = 0;  // tricks of players 0 and 2, less those of 1 and 3
    bool operator==(const Table&) const = default;
  };
  struct State {
    Table table;
    std::array<Cards, 4> hands{};
  };
  struct View {
    Table table;
    riposte::Player player = 0;
    Cards hand = 0;
    std::array<int, 4> sizes{};
    bool operator==(const View&) const = default;
  };

  explicit Whist(int hand_size = 13) {
    if (hand_size < 1 || hand_size > 13) throw std::invalid_argument("A hand has 1 to 13 cards");
    for (int card = 0; card < 52; ++card) pack_ |= card % 13 >= 13 - hand_size ? bit(card) : 0;
  }

  State deal(riposte::Rng& rng) const {
    const int size = std::popcount(pack_) / 4;
    return sample({.table = {.unplayed = pack_}, .sizes = {size, size, size, size}}, rng);
  }

  int players() const { return 4; }
  int team(riposte::Player p) const { return p % 2; }
  riposte::Player to_move(const State& s) const { return s.table.turn; }

  riposte::BitMoves<Move> moves(const State& s) const {
    const Cards hand = s.hands[seat(s.table.turn)];
    const Cards following = between_tricks(s.table) ? 0 : hand & suit(s.table.led);
    return riposte::BitMoves<Move>{following != 0 ? following : hand};
  }

  State next(State s, Move card) const {
    Table& t = s.table;
    const bool leads = between_tricks(t);
    if (leads) t.led = card / 13;
    if (card / 13 != t.led) t.lacks[seat(t.turn)] |= suit(t.led);
    if (leads || (card / 13 == t.best / 13 ? card > t.best : card / 13 == trumps)) {
      t.best = card;
      t.taker = t.turn;
    }
    s.hands[seat(t.turn)] ^= bit(card);
    t.unplayed ^= bit(card);
    t.turn = (t.turn + 1) % 4;
    if (between_tricks(t)) {
      t.lead += team(t.taker) == 0 ? 1 : -1;
      t.turn = t.taker;
      t.led = t.best = 0;  // so that different ways to one position share a key
    }
    return s;
  }

  bool is_over(const State& s) const { return s.table.unplayed == 0; }

  int score(const State& s, riposte::Player p) const {
    return team(p) == 0 ? s.table.lead : -s.table.lead;
  }

  // Voids are left out: they do not bear on the play of known hands.
  std::uint64_t key(const State& s) const {
    const Table& t = s.table;
    return riposte::key_of(std::tuple(s.hands, t.led, t.best, t.turn, t.taker, t.lead));
  }

  View view(const State& s, riposte::Player p) const {
    View seen{.table = s.table, .player = p, .hand = s.hands[seat(p)]};
    std::ranges::transform(s.hands, seen.sizes.begin(), [](Cards c) { return std::popcount(c); });
    return seen;
  }

  // Every deal that agrees with the known voids is equally likely.
  State sample(const View& seen, riposte::Rng& rng) const {
    std::array<int, 4> unseen = seen.sizes;
    unseen[seat(seen.player)] -= std::popcount(seen.hand);
    const Table& t = seen.table;
    State s{t, riposte::deal(t.unplayed & ~seen.hand, unseen, t.lacks, rng).value()};
    s.hands[seat(seen.player)] |= seen.hand;
    return s;
  }

  std::string move_text(Move card) const { return {"23456789TJQKA"[card % 13], "CDHS"[card / 13]}; }

  static Cards suit(int n) { return Cards{0x1fff} << 13 * n; }

 private:
  static Cards bit(int card) { return Cards{1} << card; }
  static std::size_t seat(riposte::Player p) { return static_cast<std::size_t>(p); }
  static bool between_tricks(const Table& t) { return std::popcount(t.unplayed) % 4 == 0; }

  Cards pack_ = 0;
};

}  // namespace models
