#!/usr/bin/env bash
# installed_examples.sh BUILD_DIR CMAKE: an installed gridworld finds its layouts from anywhere.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

"$2" --install "$1" --prefix staged >/dev/null
mv staged moved
moved/bin/gridworld -layout minimaxClassic -search MINIMAX -depth 2 -eval BASIC -steps 1 \
  -update -1 -seed 1 | tee output
grep -qx 'Minimax: 9' output
