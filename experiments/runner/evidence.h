/* What claims and figures need of a method beyond the tables, in images/STEM.evidence.json.
 *
 * Under a quantity's name is a list with an object for each budget, or for the last alone. That has
 * the jackknife's `replicates`, and the `noise` that was taken out of them. Under `tiles` are the
 * comparisons of a test of bias.
 */
#ifndef RUNNER_EVIDENCE_H
#define RUNNER_EVIDENCE_H

#include "analysis/reference.h"
#include "store/cell_file.h"

#define EVIDENCE_ENDING "evidence.json"

/* Means, variances and tiles. The method's images are on `first` and the shelves after it. */
bool evidence_of_images(const method_result *method, shelf first, const yardstick *against,
                        int runs, const char *folder, GError **error);

/* Flicker and error, from a sequence's means by score, once the reel has finished. */
bool evidence_of_sequence(const method_result *method, const ltl_split *means, ltl_design design,
                          const char *folder, GError **error);

/* Adds the shares of wrong pixels, from each run's sum over `frames` frames, to what either of
 * those has saved. */
bool evidence_of_shadows(const method_result *method, const double *wrongly_lit,
                         const double *wrongly_shadowed, int frames, ltl_design design,
                         const char *folder, GError **error);

json_t *evidence_read(const method_result *method, const char *folder, GError **error);

#endif
