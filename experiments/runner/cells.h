/* Cells: one run of one method on one scene, with an image at each of its budgets. */
#ifndef RUNNER_CELLS_H
#define RUNNER_CELLS_H

#include "runner/console.h"
#include "runner/results.h"
#include "runner/spool.h"
#include "runner/venue.h"

/* The cells of one method. */
typedef struct {
    const entry *method;
    method_result *result; /* the first run sets its budgets */
    shelf first_shelf;     /* the later budgets' shelves follow it */
    double run_seconds;    /* for the bar */
    ltl_faults faults;     /* of all runs */
} series;

/* Runs must be taken in order. `image` is working space of the region's size. */
bool cell_render(series *cells, int run, const experiment *source, venue *place, ltl_image *image,
                 console *out, GError **error);

#endif
