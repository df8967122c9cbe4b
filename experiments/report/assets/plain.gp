
set border 3 linecolor rgb "#404040"
set tics out nomirror scale 0.6, 0.3 textcolor rgb "black"
set title heading noenhanced font ",10"
