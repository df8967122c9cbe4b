/* The power spectra of errors, as curves of a chart. */
#ifndef LTL_REPORT_PLOTS_SPECTRA_H
#define LTL_REPORT_PLOTS_SPECTRA_H

#include "measure/spectrum.h"
#include "report/plots/chart.h"

/* Adds one's points to the chart's curve. */
void spectrum_add_points(chart *plot, const ltl_spectrum *spectrum);

/* Gives the chart its titles and its key, which last as long as the program. */
void spectra_describe(chart *plot, const char *metric);

#endif
