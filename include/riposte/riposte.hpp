#pragma once

// The whole library.

#include <riposte/core/bit_moves.hpp>
#include <riposte/core/move_list.hpp>
#include <riposte/engine/best_move.hpp>
#include <riposte/engine/engine.hpp>
#include <riposte/search/alpha_beta.hpp>
#include <riposte/search/determinized.hpp>
#include <riposte/search/expectiminimax.hpp>
#include <riposte/search/minimax.hpp>
#include <riposte/tools/perft.hpp>
