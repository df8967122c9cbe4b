/* One pixel's value, and how far noise may have put it from what the method converges to.
 *
 * The pixel is rendered again, alone, as run 0 and R more runs. If s is the standard deviation of
 * those others, the interval is run 0's value plus and minus s times Student's t for R - 1 degrees
 * of freedom. The spread of a single run's samples would be wrong for Sobol points or photons.
 */
#ifndef VIEWER_PROBE_H
#define VIEWER_PROBE_H

#include "viewer/ensemble.h"

typedef struct {
    int spp;                    /* 0 if there is no reading */
    double value[3], margin[3]; /* red, green and blue; half the width of the 95% interval */
} reading;

ensemble *probe_new(loaded_scene *place, const char *method, int x, int y, int other_runs);
reading probe_reading(const ensemble *probe);

/* Of the mean of a reference's parts. */
reading reference_reading(const ensemble *parts, int x, int y);

#endif
