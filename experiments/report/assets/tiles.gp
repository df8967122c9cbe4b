
set size ratio -1
set xrange [0:columns]
set yrange [rows:0]
set palette defined (-6 "#2b8cbe", -2 "#e6f0f6", 0 "#ffffff", 2 "#fbece2", 6 "#e8761f")
set cbrange [-6:6]
set cblabel "standard errors"
tile = '($1 + $3 / 2.0):($2 + $4 / 2.0):($3 / 2.0):($4 / 2.0)'
# Inset, so that a tile is not framed by its neighbours.
frame = '($7 > 0 ? $1 + $3 / 2.0 : NaN):($2 + $4 / 2.0):(0.45 * $3):(0.45 * $4)'
percent(x) = x != x ? "" : sprintf(abs(x) < 0.0995 ? "%+.1f" : "%+.0f", 100 * x)
key_rows = 1
draw = 'plot \
    $tiles using @tile:6 with boxxyerror fillstyle solid noborder linecolor palette notitle, \
    $tiles using @frame with boxxyerror fillstyle empty linecolor rgb "black" \
        linewidth 1.5 title "differs", \
    $tiles using ($1 + $3 / 2.0):($2 + $4 / 2.0):(percent($5)) with labels font ",9" notitle'
