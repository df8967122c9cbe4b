/* The runs of one method through the frames of a sequence. */
#ifndef RUNNER_REEL_H
#define RUNNER_REEL_H

#include "analysis/timings.h"
#include "measure/flicker.h"
#include "run/cells.h"

typedef struct {
    const entry *method;
    method_result *result;
    ltl_design design;
    int number; /* of the method */

    cell_stack now, before;
    ltl_history *histories;       /* by run */
    double *seconds, *processors; /* by frame, and then by run */
    char *fault;                  /* what to say of the first frame with faulty samples, or NULL */
    ltl_split means[FRAME_SCORES];
    int counts[FRAME_SCORES]; /* of the frames in each */
    double *map;              /* each pixel's relflicker, summed over frames */
} reel;

/* Its first four fields must be set. The caller clears it in any case. */
bool reel_init(reel *self, int frames, size_t pixels, GError **error);
void reel_clear(reel *self);

/* Obtains one run's cell of the loaded_scene's present frame. Frames and runs must be taken in
 * order. */
bool reel_add(reel *self, const workshop *shop, int run, timesheet *sheet, GError **error);

/* After all runs of a frame. `gauges` are by metric, and `step` is NULL for the first frame. */
bool reel_measure(reel *self, int frame, const ltl_gauge *gauges, const ltl_step *step,
                  GError **error);

/* Fills in the result for the whole sequence, and leaves the flicker map in `image`. Only the times
 * of that processor count. */
void reel_finish(reel *self, int frames, int timed, ltl_image *image);

#endif
