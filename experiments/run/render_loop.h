/* From a prepared frame to a finished picture, with the progress bar and the clock. */
#ifndef LTL_RUN_RENDER_LOOP_H
#define LTL_RUN_RENDER_LOOP_H

#include "spec/budget.h"
#include "store/cell_file.h"
#include "support/console.h"

/* Renders until the frame has `spp` passes or has used `seconds`, which may be infinite. The bar
 * advances by `work` in all, in step with whichever limit is nearer. */
bool render_passes(console *out, ltl_frame *frame, int spp, double seconds, double work,
                   GError **error);

/* Returns the seconds that it took, which are part of the method's time. */
double timed_resolve(const ltl_frame *frame, ltl_image *image);

/* Notes the frame's bad samples in the record. An integrator with passes or a resolve of its own
 * need not count those, so without any, the picture's bad pixels are noted. */
void count_faults(const ltl_frame *frame, const ltl_image *image, cell *record);

#define FITTING_SHARE (1.0 / 3)

/* How many samples fit in a budget, found by spending that share of it on a fresh frame. `image` is
 * working space. Returns 0 on failure. */
int fit_samples(ltl_frame *frame, ltl_image *image, const budget_kind *kind, double limit,
                double share, GError **error);

#endif
