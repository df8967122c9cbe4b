/* A plan as a list of the files that it needs. Every process sees the same list. */
#ifndef RUN_TASKS_H
#define RUN_TASKS_H

#include "run/plan.h"

/* A cell, or a part of a reference. */
typedef struct {
    int scene, frame;
    const planned_reference *reference; /* NULL for a cell */
    int method;                         /* of a cell */
    int run;                            /* or part */
} task;

enum { REFERENCE_TASKS = 1, CELL_TASKS = 2, ALL_TASKS = 3 };

typedef bool task_visitor(const plan *work, task item, void *data, GError **error);

/* Visits those of these kinds that are in the plan's portion, until one fails. In each scene the
 * references come first, and then the cells: by frame, by run, by method. */
bool tasks_visit(const plan *work, int kinds, task_visitor *visit, void *data, GError **error);

/* Of its file. */
char *task_name(const plan *work, task item);

/* Whether its file was there when the store last looked. */
bool task_is_done(const plan *work, task item);

/* Estimates. */
double task_seconds(const plan *work, task item);
double task_bytes(const plan *work, task item);

#endif
