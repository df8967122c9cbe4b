/* The power spectra of several images' errors, as one plot. */
#ifndef REPORT_PLOTS_SPECTRA_H
#define REPORT_PLOTS_SPECTRA_H

#include "report/comparison.h"
#include "report/report.h"

/* The plot's script for a scene, from the folder's images: each method's first run. */
char *spectra_of_scene(const report_view *view, const scene_result *scene, const char *name,
                       GError **error);

/* Finds out, before any work is done, whether the path's ending is one that can be written. */
bool spectra_check_target(const char *path, GError **error);

/* As a plot (.svg, .pdf, .png) or a table (.csv). The error is weighted as `metric` weights it, or
 * as relmse does if it has no weight. */
bool spectra_write_comparison(const comparison *images, const ltl_metric *metric, const char *path,
                              GError **error);

#endif
