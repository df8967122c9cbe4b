/* The plots of each scene, in plots/: SVG, PDF and PNG, each with its gnuplot script. */
#ifndef REPORT_PLOTS_H
#define REPORT_PLOTS_H

#include "report/report.h"

typedef enum { PLOT_SAMPLES, PLOT_TIME, PLOT_SPLIT, PLOT_SPECTRUM, PLOT_COUNT } plot_kind;

/* Its files' name, without an ending. */
char *plot_name(const scene_result *scene, plot_kind kind);

bool plots_write(const report_view *view, GError **error);

#endif
