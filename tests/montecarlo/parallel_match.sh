#!/bin/sh
# A match played in parts under GNU parallel merges to the totals of the match played whole.
# Usage: parallel_match.sh CRAZY_EIGHTS
set -eu
program=$1
parallel --version 2>/dev/null | grep -q 'GNU parallel' || exit 77

totals() { grep -v '^Mean ms per move'; }

whole=$("$program" match rule random --seed 7 --games 100 | totals)
# Parts of 25 games also cut deals in two.
merged=$(parallel --quote "$program" match rule random --seed 7 --games 25 --first {} --rows \
  ::: 75 0 50 25 | "$program" match --merge - | totals)

printf '%s\n\n%s\n' "$whole" "$merged"
echo "$whole" | grep -qx 'Games: 100'
[ "$whole" = "$merged" ]
