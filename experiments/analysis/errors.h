/* The error of one method's runs in one frame, by every metric and at every budget. */
#ifndef LTL_ANALYSIS_ERRORS_H
#define LTL_ANALYSIS_ERRORS_H

#include "analysis/reference.h"

/* Sets the estimates of each budget's row, or of the frame's, and saves the first run's picture and
 * maps. `last` gets the last budget's split for each metric, which the caller clears in any case.
 */
bool analyse_errors(const scene_analysis *self, int method, int frame,
                    const loaded_reference *against, ltl_split *last, GError **error);

/* Sets the estimates that a metric's split gives. */
void row_set_split(result_row *row, const metric_info *metric, const ltl_split *split,
                   ltl_design design);

#endif
