#!/usr/bin/env bash
# driver_test.sh GRIDWORLD: the program's flags, output and errors.
set -euo pipefail
gridworld=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
  printf 'FAILED: %s\n%s\n' "$1" "$2" >&2
  exit 1
}

# prints TEXT FLAG...: the whole output.
prints() {
  local output
  output=$("$gridworld" "${@:2}")
  [[ $output == "$1" ]] || fail "gridworld ${*:2} should print: $1" "$output"
}

# matches PATTERN FLAG...
matches() {
  local output
  output=$("$gridworld" "${@:2}")
  [[ $output =~ $1 ]] || fail "gridworld ${*:2} should match: $1" "$output"
}

# refuses WORDS FLAG...
refuses() {
  local message
  if message=$("$gridworld" "${@:2}" 2>&1 >/dev/null); then fail "gridworld ${*:2} should fail" ""; fi
  [[ $message == *"$1"* ]] || fail "gridworld ${*:2} should say: $1" "$message"
}

printf '%%%%%%%%%%\n%%A..%%\n%%%%%%%%%%\n' >line.lay
printf '0A%%.\n' >doomed.lay
printf 'A%%.\n' >endless.lay
printf 'A.\n x\n' >stray.lay

# The exercise's command line and output.
game='Minimax: 9
nTimesExpanded: 2
selectedAction: MOVE_RIGHT
Score: 9
Minimax: 509
nTimesExpanded: 3
selectedAction: MOVE_RIGHT
Score: 518
Agent wins!'
prints "$game" -enemy RAND -seed 1 -steps -1 -search MINIMAX -depth 1 -eval BASIC -layout line.lay -update -1
prints "$game" --LAYOUT=line.lay -d 1 --Eval basic -s alphabeta -e attack -SEED 1
matches $'^%%%%%\n%A..%\n%%%%%\nMinimax: 9\n.*\n% A.%\n%%%%%\nScore: 9\n' \
  -layout line.lay -seed 1 -d 1 -eval BASIC -update 0
matches $'Score: -501\nAgent loses!$' -layout doomed.lay -seed 1 -s MINIMAX -d 2 -eval BASIC
matches $'^nTimesExpanded: 0\nselectedAction: [A-Z_]+\nScore: -?[0-9]+$' -s RAND -steps 1 -seed 1
matches '^Minimax: -?[0-9]+\.[0-9]{5}' -layout trappedClassic -d 6 -eval BASIC -steps 1 -seed 1
matches 'Usage: gridworld' -help

# A seed that the program picks replays the game.
first=$("$gridworld" -s RAND -steps 30 -seed -1)
[[ $first =~ ^Seed:\ ([0-9]+) ]] || fail "no seed is printed" "$first"
prints "${first#*$'\n'}" -s RAND -steps 30 -seed "${BASH_REMATCH[1]}"

# Game i of a match is the single game on seed + i.
score() { "$gridworld" -s RAND -steps 30 -seed "$1" | sed -n 's/^Score: //p' | tail -1; }
rows=$("$gridworld" -s RAND -steps 30 -seed 7 -games 3 -rows | awk -F, 'NR > 1 { print $(NF - 5) }')
[[ $rows == "$(score 7; score 8; score 9)" ]] || fail "a match differs from its games" "$rows"
matches $'\nGames: 2\nWins: 2\n.*Mean score: 518(\\.0*)?\nMean ms per move: [0-9.]+\n.*score: 518.00 to 518.00' \
  -layout line.lay -games 2 -seed 1

# Rows merge if their maze is the same, wherever its file is and however it was saved.
part() { "$gridworld" -layout "$1" -seed 1 -games 1 -first "$2" -rows; }
mkdir copy other
sed 's/$/\r/' line.lay >copy/line.lay
sed 's/A\./.A/' line.lay >other/line.lay
{ part line.lay 0 && part copy/line.lay 1; } >same.csv
{ part line.lay 0 && (cd other && part line.lay 1); } >different.csv
matches 'Games: 2' -merge same.csv
refuses 'different matches: the setting' -merge different.csv

matches 'Agent wins!' -layout line.lay -s BEST -time 1
matches 'Agent wins!' -layout line.lay -s MCTS -nodes 100
matches $'route_steps.*\n\\* MOVE_RIGHT +518.00 .*\n  NO_MOVE +517.00' -layout line.lay -explain -steps 1
matches $'^search,depth,nTimesExpanded,value,action,ms\nMINIMAX,1,4,9,MOVE_LEFT,.*\nALPHABETA,2,41,9,.*\nBEST,2,' \
  -layout minimaxClassic -compare -csv -d 2
matches 'Score: 9' -layout line.lay -s ALPHABETA -d 3 -steps 1 -tree tree.dot
grep -q 'n0 -> n1 .*MOVE_RIGHT' tree.dot || fail "the tree lacks its first move" "$(cat tree.dot)"

refuses "stray.lay:2:2: stray character 'x'" -layout stray.lay
refuses 'is a directory' -layout .
refuses 'no such file, and no such bundled layout' -layout nowhere
refuses 'the game cannot end' -layout endless.lay
refuses "--search is 'GREEDY'" -search GREEDY
refuses '--depth is 0' -depth 0
refuses '--depth is 1025' -depth 1025
refuses 'depth' -depth four
refuses 'colour' -colour
refuses "'extra' belongs to no flag" extra
refuses '--time needs --search BEST or MCTS' -time 5
refuses '--csv needs --compare' -csv
refuses 'would overwrite the layout' -layout line.lay -tree ./line.lay
refuses 'cannot write the tree' -layout line.lay -tree missing/tree.dot
