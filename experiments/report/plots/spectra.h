/* The power spectra of several images' errors. */
#ifndef LTL_REPORT_PLOTS_SPECTRA_H
#define LTL_REPORT_PLOTS_SPECTRA_H

#include "measure/spectrum.h"
#include "report/comparison.h"
#include "report/plots/chart.h"

/* Adds one's points to the chart's curve. */
void spectrum_add_points(chart *plot, const ltl_spectrum *spectrum);

/* Gives the chart its titles and its key, which last as long as the program. */
void spectra_describe(chart *plot, const char *metric);

/* Finds out, before any work is done, whether the path's ending is one that can be written. */
bool spectra_check_target(const char *path, GError **error);

/* As a plot (.svg, .pdf, .png) or a table (.csv). The error is weighted as `metric` weights it, or
 * as relmse does if it has no weight. */
bool spectra_write_comparison(const comparison *images, const ltl_metric *metric, const char *path,
                              GError **error);

#endif
