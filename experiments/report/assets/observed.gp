
set xlabel x_label noenhanced offset 0, 0.4
set ylabel y_label noenhanced
set yrange [0:*]
set offsets 0, 0, graph 0.05, 0
key_rows = 2
draw = 'plot \
    $points using 1:3 with lines linewidth 2 linecolor rgb "#0072b2" title "expected", \
    $points using 1:2 with points pointtype 7 pointsize 0.6 linecolor rgb "#d55e00" title "observed"'
