#!/usr/bin/env bash
# driver_test.sh SELF_PLAY: the training rows, and a network's way to a file and back.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  echo "FAILED: $1" >&2
  exit 1
}

play=("$1" --games 6 --iterations 200)
"${play[@]}" --save "$work/first.onnx" >"$work/rows"
awk -F, '
  NR == 1 { next }
  $1 == "" { ++games }
  $1 != "" && $9 != -result { print "the results do not alternate: " $0; bad = 1 }
  length($1) == 6 && !seen[$1]++ { ++openings }
  {
    result = $9
    sum = 0
    for (column = 1; column <= 7; ++column) {
      sum += $(column + 1)
      moves = $1
      if (gsub(column, "", moves) == 6 && $(column + 1) > 0) { print "a full column: " $0; bad = 1 }
    }
    if (sum < 0.999 || sum > 1.001) { print "a target does not sum to 1: " $0; bad = 1 }
  }
  END { exit bad || games != 6 || openings < 5 }' "$work/rows" || fail "six different games"

"${play[@]}" --model "$work/first.onnx" | cmp - "$work/rows" || fail "the saved network plays alike"
if "${play[@]}" --model "$work/rows" 2>"$work/error"; then fail "rows were taken for a model"; fi
grep -q '^self_play: .*rows' "$work/error" || fail "the error names the file"
