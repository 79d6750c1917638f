#!/usr/bin/env bash
# Usage: against_release.sh GAME PROGRAM
# Builds montecarlo_strength as PROGRAM, for the one game that has a function GAME_arena. Its
# player `released` is then the mcts or ismcts of the released version.
set -euo pipefail
release=21df2d1
(($# == 2)) || { sed -n '2,4s/^# //p' "$0" >&2; exit 2; }
root=$(cd "$(dirname "$0")/../.." && pwd)
old=$(mktemp -d)
trap 'rm -rf "$old"' EXIT

# Under another name, both versions fit in one program.
git -C "$root" archive --prefix=released/ $release:include/riposte | tar -x -C "$old"
find "$old" -type f -exec sed -i 's/riposte\([^.]\)/released\1/g; s/RIPOSTE/RELEASED/g' {} +

# Both play the same models, so they share the types that a model's members take and return.
cat >"$old/released/core/types.hpp" <<'CODE'
#pragma once
#include <riposte/core/types.hpp>
namespace released {
using riposte::Bounds, riposte::chance, riposte::Opponents, riposte::Outcome, riposte::Player,
    riposte::Ties;
}
CODE
cat >"$old/released/core/random.hpp" <<'CODE'
#pragma once
#include <riposte/core/random.hpp>
namespace released {
using riposte::mix, riposte::Seed;
// Not an alias, with which argument-dependent lookup would find both versions' functions.
struct Rng {
  riposte::Rng shared;
  explicit Rng(Seed seed = {}, std::uint64_t stream = 0) : shared(seed, stream) {}
  operator riposte::Rng&() { return shared; }
  std::uint64_t operator()() { return shared(); }
  auto below(auto n) { return shared.below(n); }
  double unit() { return shared.unit(); }
};
}
CODE

"${CXX:-c++}" -std=c++20 -O3 -march=native -DNDEBUG -DWITH_RELEASE "-DARENAS=bench::$1_arena()" \
  -I"$old" -I"$root/include" -I"$root/bench" -I"$root/examples" \
  "$root/bench/montecarlo/montecarlo_strength.cpp" "$root"/examples/common/*.cpp -lfmt -pthread -o "$2"
