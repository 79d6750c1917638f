# Turns one game's rows of the benchmark's JSON into a block of "depth count" for each search.
$2 == "name" { wanted = $3 == game && $4 !~ /by_hand|mcts|monte/; search = $4; depth = $5 }
$2 == "run_type" && $3 != "iteration" { wanted = 0 }
$2 == "nTimesExpanded" && wanted && !seen[search, depth]++ {
  if (!(search in rows)) order[++searches] = search
  rows[search] = rows[search] depth " " $3 "\n"
}
END {
  if (!searches) {
    print "chart: the benchmark has no rows for " game > "/dev/stderr"
    exit 1
  }
  for (n = 1; n <= searches; ++n) printf "depth %s\n%s\n\n", order[n], rows[order[n]]
}
