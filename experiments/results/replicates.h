/* What estimates hold beyond the tables, in images/STEM.evidence.json.
 *
 * Under a quantity's name is a list with an object for each budget, or for the last alone. That has
 * the jackknife's `replicates`, the `noise` that was taken out of them, their `power`, and any
 * `cautions`. Under `tiles` is the method's comparison with the reference.
 */
#ifndef LTL_RESULTS_REPLICATES_H
#define LTL_RESULTS_REPLICATES_H

#include "results/results.h"

bool replicates_write(const results *self, const char *folder, GError **error);

/* Completes the estimates that the tables have given. A file that is missing leaves some out. */
bool replicates_read(results *self, const char *folder, GError **error);

#endif
