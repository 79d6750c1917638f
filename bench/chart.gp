# gnuplot -c chart.gp DATA OUTPUT.svg, where chart.awk wrote DATA.
set terminal svg size 640,380 font "sans-serif,13" noenhanced background "white"
set output ARG2
set xlabel "depth"
set ylabel "nTimesExpanded"
set logscale y
set format y "%.0s%c"
set xtics 1 nomirror
set ytics nomirror
set border 3
set grid ytics linecolor "#dddddd" dashtype solid
set linetype 5 linecolor "#0b3c8c"
set key top left Left reverse
# minimax and expectiminimax visit the same states, so later lines are thinner and show on top.
plot for [n=0:*] ARG1 index n using 1:2 smooth unique with linespoints \
  linewidth (n == 0 ? 6 : 2) pointtype 7 pointsize 0.5 title columnhead(2)
