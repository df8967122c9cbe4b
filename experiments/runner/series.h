/* The runs of one method on a still scene. */
#ifndef RUNNER_SERIES_H
#define RUNNER_SERIES_H

#include "analysis/timings.h"
#include "run/cells.h"

typedef struct {
    const entry *method;
    method_result *result; /* the first run sets its budgets */
    shelf first_shelf;     /* the later budgets' shelves follow it */
    cell_stack stack;
    ltl_faults faults; /* of all runs */
    bool was_cut;      /* whether some runs had budgets that others lacked */
} series;

void series_init(series *self, const workshop *shop, int method, method_result *result);
void series_clear(series *self);

/* Obtains that run's cell, and enters it in the result. Runs must be taken in order. */
bool series_add(series *self, const workshop *shop, int method, int run, timesheet *sheet,
                GError **error);

/* After all runs. Only the times of that processor count. */
void series_finish(series *self, int timed, scene_result *scene);

#endif
