#pragma once

#include "arenas.hpp"
#include "connect_four/rules.hpp"
#include "crazy_eights/game.hpp"
#include "models/gomoku.hpp"
#include "models/hex.hpp"
#include "models/ultimate.hpp"
#include "models/whist.hpp"

// More games on which Monte Carlo strength is measured. A hidden game begins with its own deal.
namespace bench {

inline Arena<models::Hex<8>> hex_arena() { return {.name = "hex", .opening_moves = 2}; }

inline Arena<models::Ultimate> ultimate_arena() { return {.name = "ultimate", .opening_moves = 4}; }

/// Without the key and the estimate of `connect_four_arena`.
inline Arena<connect_four::Rules> bare_connect_four_arena() {
  return {.name = "bare_connect_four", .opening_moves = 4};
}

inline Arena<models::Gomoku> gomoku_arena() {
  return {.name = "gomoku", .opening_moves = 2, .most_lead = 1000};
}

inline Arena<models::Whist> whist_arena() { return {.name = "whist", .game = models::Whist(13)}; }

inline Arena<crazy_eights::Game> crazy_eights_arena() { return {.name = "crazy_eights"}; }

}  // namespace bench
