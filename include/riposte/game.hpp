#pragma once

// All that a model needs, and no search.

#include <riposte/core/bit_moves.hpp>
#include <riposte/core/diagnostics.hpp>
#include <riposte/core/key.hpp>
#include <riposte/core/move_list.hpp>
#include <riposte/core/random.hpp>
#include <riposte/core/rules.hpp>
#include <riposte/core/types.hpp>
