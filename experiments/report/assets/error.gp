
set ylabel metric noenhanced
key_rows = count + 1
draw = 'plot \
    for [i = 1:count] $curves index i - 1 using 1:(floored($3)):(floored($4)) with filledcurves \
        linestyle i fillstyle transparent solid 0.22 noborder notitle, \
    for [i = 1:count] $curves index i - 1 using 1:(positive($2)) with linespoints linestyle i \
        title labels[i] noenhanced, \
    guide / x with lines linecolor rgb "#808080" dashtype 2 title "1/N (bands: 95% intervals)"'
