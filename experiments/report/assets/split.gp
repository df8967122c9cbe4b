
# Where its interval reaches zero, a squared bias has not been seen: only its limit is drawn.
set ylabel "variance and bias², as ".metric noenhanced
key_rows = count + 2
draw = 'plot \
    for [i = 1:count] $curves index i - 1 using 1:(positive($5)) with linespoints linestyle i \
        title labels[i] noenhanced, \
    for [i = 1:count] $curves index i - 1 using 1:($7 > 0 ? $6 : NaN):7:8 with yerrorlines \
        linestyle i dashtype 2 notitle, \
    for [i = 1:count] $curves index i - 1 using 1:($7 > 0 ? NaN : positive($8)) with points \
        linestyle i pointtype 10 pointsize 0.8 notitle, \
    keyentry with lines linecolor rgb "#404040" dashtype 2 \
        title "bias², with its 95% interval (solid lines: variance)", \
    keyentry with points linecolor rgb "#404040" pointtype 10 pointsize 0.8 \
        title "no bias seen: bias² is below this"'
