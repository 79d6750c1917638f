#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <stdexcept>
#include <string>

#include <boost/hana/define_struct.hpp>

#include <riposte/game.hpp>

namespace models {

// A small Ludo. A six brings a token out of the yard, and rolls again. Landing on other players'
// tokens sends them back. The first player to take every token once round the ring wins.
class Ludo {
 public:
  static constexpr std::size_t tokens = 2;
  static constexpr int ring = 24;
  static constexpr int yard = 0;  // a token's progress: 1 to `ring` is on the ring
  static constexpr int home = ring + 1;
  static constexpr int win = 100;

  using Tokens = std::array<std::uint8_t, tokens>;
  struct State {
    BOOST_HANA_DEFINE_STRUCT(State, (std::array<Tokens, 4>, progress), (riposte::Player, turn),
                             (int, die));  // 0 until it is rolled
  };
  enum class Action : std::uint8_t { roll, advance, pass };
  struct Move {
    Action action;
    std::uint8_t number;  // the die's face, or the token
    bool operator==(const Move&) const = default;
  };

  explicit Ludo(int players = 4) : players_(players) {
    if (players != 3 && players != 4) throw std::invalid_argument("Ludo takes 3 or 4 players");
  }

  // Each player begins with one token out, so that the first turns are not all passes.
  State start() const {
    State s{};
    for (riposte::Player p = 0; p < players_; ++p) s.progress[seat(p)][0] = 1;
    return s;
  }

  int players() const { return players_; }

  riposte::Player to_move(const State& s) const { return s.die == 0 ? riposte::chance : s.turn; }

  std::array<riposte::Outcome<Move>, 6> outcomes(const State&) const {
    std::array<riposte::Outcome<Move>, 6> faces{};
    for (std::uint8_t face = 1; auto& outcome : faces) outcome = {{Action::roll, face++}, 1.0 / 6};
    return faces;
  }

  riposte::MoveList<Move, tokens> moves(const State& s) const {
    riposte::MoveList<Move, tokens> list;
    for (std::uint8_t token = 0; const int at : s.progress[seat(s.turn)]) {
      if (at == yard ? s.die == 6 : at != home) list.push_back({Action::advance, token});
      ++token;
    }
    if (list.empty()) list.push_back({Action::pass, 0});
    return list;
  }

  State next(State s, Move m) const {
    if (m.action == Action::roll) {
      s.die = m.number;
      return s;
    }
    if (m.action == Action::advance) {
      auto& at = s.progress[seat(s.turn)][m.number];
      at = static_cast<std::uint8_t>(at == yard ? 1 : std::min(at + s.die, home));
      if (at != home) capture(s, square(s.turn, at));
    }
    if (s.die != 6) s.turn = (s.turn + 1) % players_;
    s.die = 0;
    return s;
  }

  bool is_over(const State& s) const { return std::ranges::any_of(s.progress, all_home); }

  // Until the end, the lead in squares over the best of the others.
  int score(const State& s, riposte::Player p) const {
    if (is_over(s)) return all_home(s.progress[seat(p)]) ? win : -win;
    int rival = 0;
    for (riposte::Player q = 0; q < players_; ++q) {
      if (q != p) rival = std::max(rival, travelled(s.progress[seat(q)]));
    }
    return travelled(s.progress[seat(p)]) - rival;
  }

  riposte::Bounds<int> score_bounds(const State&, riposte::Player) const { return {-win, win}; }

  std::string move_text(Move m) const {
    if (m.action == Action::pass) return "pass";
    return (m.action == Action::roll ? "roll " : "token ") + std::to_string(m.number);
  }

 private:
  static std::size_t seat(riposte::Player p) { return static_cast<std::size_t>(p); }
  static int travelled(const Tokens& own) { return std::accumulate(own.begin(), own.end(), 0); }
  static bool all_home(const Tokens& own) { return travelled(own) == home * int{tokens}; }

  int square(riposte::Player p, int at) const { return (p * ring / players_ + at) % ring; }

  void capture(State& s, int target) const {
    for (riposte::Player p = 0; p < players_; ++p) {
      if (p == s.turn) continue;
      for (auto& at : s.progress[seat(p)]) {
        if (at != home && square(p, at) == target) at = yard;
      }
    }
  }

  int players_;
};

}  // namespace models
