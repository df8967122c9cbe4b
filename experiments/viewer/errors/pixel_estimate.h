/* One pixel's value, and how far noise may have put it from what the method converges to. The
 * pixel is rendered again, alone, as run 0 and some more runs. */
#ifndef LTL_VIEWER_ERRORS_PIXEL_ESTIMATE_H
#define LTL_VIEWER_ERRORS_PIXEL_ESTIMATE_H

#include "viewer/progressive/run_set.h"

typedef struct {
    int spp; /* 0 if there is none yet */
    double value[3],
        margin[3]; /* red, green and blue; half the width of the 95% confidence interval */
} pixel_estimate;

run_set *pixel_runs_new(loaded_scene *loaded, const char *method, int x, int y, int other_runs);
pixel_estimate pixel_estimate_of_run(const run_set *runs);

/* Of the mean of a reference's parts. */
pixel_estimate pixel_estimate_of_reference(const run_set *parts, int x, int y);

#endif
