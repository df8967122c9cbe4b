
set xlabel "p-value" offset 0, 0.4
set ylabel "tests"
set xrange [0:1]
set yrange [0:*]
set offsets 0, 0, graph 0.05, 0
set boxwidth 0.09
key_rows = 2
draw = 'plot \
    $bars using 1:2 with boxes fillstyle solid noborder linecolor rgb "#d55e00" title "observed", \
    $bars using 1:3 with lines linewidth 2 linecolor rgb "#0072b2" title "expected without bias"'
