
# Okabe and Ito's colours, which colour-blind readers can tell apart. Markers differ as well, so
# the plot survives printing in grey.
array colours[7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"]
array markers[8] = [7, 5, 9, 13, 6, 4, 8, 12]
do for [i = 1:count] {
    set style line i linecolor rgb colours[(i - 1) % 7 + 1] pointtype markers[(i - 1) % 8 + 1] \
        linewidth 1.6 pointsize 0.65
}
floored(value) = log_y && value < y_low ? y_low : value

if (log_x) { set logscale x }
if (log_y) { set logscale y }
set xrange [x_low:x_high]
set yrange [y_low:y_high]
set border 3 linecolor rgb "#404040"
set tics out nomirror scale 0.6, 0.3 textcolor rgb "black"
set grid xtics ytics linetype 1 linecolor rgb "#e4e4e4"
if (log_y && y_high / y_low > 30) { set format y "10^{%T}" }
if (log_y && y_high / y_low <= 30) {
    set ytics (0.1)
    do for [e = floor(log10(y_low)):ceil(log10(y_high))] {
        set ytics add (10.0 ** e, 2 * 10.0 ** e, 5 * 10.0 ** e)
    }
}
if (log_x && !by_samples && x_high / x_low < 30) {
    set xtics (1)
    do for [e = floor(log10(x_low)):ceil(log10(x_high))] {
        set xtics add (10.0 ** e, 2 * 10.0 ** e, 5 * 10.0 ** e)
    }
}
if (x_title eq "frame" && x_high < 10) { set xtics 1 }
if (log_x && by_samples) {
    set xtics 1, (x_high > 1e6 ? 16 : x_high > 2000 ? 4 : 2) logscale
    set format x "%.0f"
    unset mxtics
}
if (note ne "") { set title note noenhanced font ",9" textcolor rgb "#606060" }
