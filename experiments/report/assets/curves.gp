
set xlabel x_title noenhanced offset 0, 0.4
set ylabel y_title noenhanced
if (is_polar) {
    set size ratio -1
    set zeroaxis linetype 1 linecolor rgb "#808080"
}

# Theory is a dashed line through its measurements. Without theory, they are joined.
# Each kind of line below is drawn as many times as its `for` says, which may be none.
has_theory = with_theory > 0
has_dashed = dashed_title ne ""
joined(curve, value) = (with_theory >> (curve - 1)) & 1 ? NaN : value
intervals = has_bands ? " (bands: 95% intervals)" : has_bars ? " (bars: 95% intervals)" : ""
key_rows = count + has_theory + (guide > 0) + 2 * has_dashed + remark_count
draw = 'plot \
    for [i = 1:count * has_bands] $curves index 2 * i - 2 using 1:(floored($3)):(floored($4)) \
        with filledcurves linestyle i fillstyle transparent solid 0.22 noborder notitle, \
    for [i = 1:count * has_bars] $curves index 2 * i - 2 using 1:2:(floored($3)):4 with yerrorbars \
        linestyle i pointtype -1 linewidth 1 notitle, \
    for [i = 1:count] $curves index 2 * i - 2 using 1:(joined(i, $2)) with lines linestyle i notitle, \
    for [i = 1:count] $curves index 2 * i - 2 every 1 + points_each / 24 using 1:2 with points \
        linestyle i title labels[i] noenhanced, \
    for [i = 1:count] $curves index 2 * i - 1 using 1:2 with lines linestyle i dashtype 2 notitle, \
    for [i = 1:has_theory] keyentry with lines linecolor rgb "#404040" linewidth 1.6 dashtype 2 \
        title "theory".intervals, \
    for [i = 1:(guide > 0)] guide / x with lines linecolor rgb "#808080" dashtype 2 \
        title "1/N".intervals'

# Where its interval reaches zero, a second quantity has not been seen: only its limit is drawn.
if (has_dashed) {
    draw = draw.', \
    for [i = 1:count] $dashed index i - 1 using 1:($3 > 0 ? $2 : NaN):3:4 with yerrorlines \
        linestyle i dashtype 2 notitle, \
    for [i = 1:count] $dashed index i - 1 using 1:($3 > 0 || $4 <= 0 ? NaN : $4) with points \
        linestyle i pointtype 10 pointsize 0.8 notitle, \
    keyentry with lines linecolor rgb "#404040" dashtype 2 \
        title dashed_title.", with its 95% interval" noenhanced, \
    keyentry with points linecolor rgb "#404040" pointtype 10 pointsize 0.8 \
        title "none seen: ".dashed_title." is below this" noenhanced'
}
if (remark_count > 0) {
    draw = draw.', for [i = 1:remark_count] keyentry with points pointsize 0 linecolor rgb "white" \
        title remarks[i] noenhanced'
}
if (points_each == 0) {
    key_rows = count
    draw = 'plot for [i = 1:count] $curves index 2 * i - 1 using 1:2 with lines linestyle i \
        dashtype i title labels[i] noenhanced'
}
