/* The power spectra of the errors of compared images. */
#ifndef LTL_REPORT_COMPARISON_SPECTRA_H
#define LTL_REPORT_COMPARISON_SPECTRA_H

#include "report/comparison.h"

/* Finds out, before any work is done, whether the path's ending is one that can be written. */
bool spectra_check_target(const char *path, GError **error);

/* As a plot (.svg, .pdf, .png) or a table (.csv). The error is weighted as `metric` weights it, or
 * as relmse does if it has no weight. */
bool spectra_write_comparison(const comparison *images, const ltl_metric *metric, const char *path,
                              GError **error);

#endif
