
# Only a squared error is known to fall as 1/N, so there is no guide. A score is not an error, and
# can be negative, so its axis is linear.
set ylabel metric.(higher_is_better ? " (higher is better)" : "") noenhanced
if (higher_is_better) {
    unset logscale y
    set yrange [score_low:score_high]
    set ytics autofreq
    set format y "%g"
    positive(value) = value
    floored(value) = value
}
key_rows = count + 2
draw = 'plot \
    for [i = 1:count] $curves index i - 1 using 1:(floored($3)):(floored($4)) with filledcurves \
        linestyle i fillstyle transparent solid 0.22 noborder notitle, \
    for [i = 1:count] $curves index i - 1 using 1:(positive($2)) with linespoints linestyle i \
        title labels[i] noenhanced, \
    keyentry with points pointsize 0 linecolor rgb "white" title variant noenhanced, \
    keyentry with points pointsize 0 linecolor rgb "white" \
        title "bands: 95% over runs; the noise of the reference stays in"'
