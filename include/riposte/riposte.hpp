#pragma once

// The whole library.

#include <riposte/core/detail/hide_macros.inc>

#include <riposte/core/deal.hpp>
#include <riposte/engine/best_move.hpp>
#include <riposte/engine/engine.hpp>
#include <riposte/engine/sliced_search.hpp>
#include <riposte/game.hpp>
#include <riposte/montecarlo/flat.hpp>
#include <riposte/montecarlo/ismcts.hpp>
#include <riposte/montecarlo/mcts.hpp>
#include <riposte/search/alpha_beta.hpp>
#include <riposte/search/determinized.hpp>
#include <riposte/search/expectiminimax.hpp>
#include <riposte/search/max_n.hpp>
#include <riposte/search/minimax.hpp>
#include <riposte/tools/check_game.hpp>
#include <riposte/tools/match.hpp>
#include <riposte/tools/perft.hpp>
#include <riposte/tools/play_against.hpp>
#include <riposte/tools/tree_recorder.hpp>

#include <riposte/core/detail/restore_macros.inc>
