
unset logscale x
set xrange [0:0.72]
set xtics 0, 0.1 nologscale
set format x "%g"
set xlabel "cycles per pixel" offset 0, 0.4
set ylabel "power of the error, as ".metric noenhanced
key_rows = count + 1
draw = 'plot \
    for [i = 1:count] $curves index i - 1 using 1:(positive($2)) with linespoints \
        linestyle i pointinterval 8 title labels[i] noenhanced, \
    keyentry with points pointsize 0 linecolor rgb "white" \
        title "white noise is flat, at the height of its ".metric noenhanced'
