/* A plan as a list of the files that it needs. Every process sees the same list. */
#ifndef LTL_RUN_TASKS_H
#define LTL_RUN_TASKS_H

#include "run/plan.h"
#include "store/cell_file.h"

/* A part of a reference; a cell, which is one run of one method on one frame; or what a diagnostic
 * finds out about a method. */
typedef enum { REFERENCE_TASK = 1, CELL_TASK = 2, DIAGNOSIS_TASK = 4, ALL_TASKS = 7 } task_kind;

typedef struct {
    task_kind kind;
    int scene, frame;
    int method; /* of a cell or a diagnosis */
    int run;    /* or part */
    int index;  /* among the scene's references, or among ltl_diagnostics */
} task;

typedef struct {
    unsigned kinds;
    int scene; /* or -1 for all */
    int runs;  /* cells of only this many, or 0 for all */
} task_filter;

typedef bool task_visitor(const experiment_plan *plan, task item, void *data, GError **error);

/* Visits those that pass the filter and are in the plan's share, until one fails. In each scene the
 * references come first, and then the cells: by frame, by run, by method. So methods take turns,
 * and a machine that slows down slows them alike. */
bool tasks_visit(const experiment_plan *plan, task_filter filter, task_visitor *visit, void *data,
                 GError **error);

/* Of its file. */
char *task_name(const experiment_plan *plan, task item);

/* The first method's diagnosis also holds what all would share. */
bool task_is_first_diagnosis(const experiment_plan *plan, task item);

/* Whether its file was there when the store last looked. */
bool task_is_done(const experiment_plan *plan, task item);

/* Reads a cell or a diagnosis, but for its images. The caller clears the record. */
cell_state task_read(const experiment_plan *plan, task item, bool verifies, cell *record);

/* Estimates. */
double task_seconds(const experiment_plan *plan, task item);
double task_bytes(const experiment_plan *plan, task item);

#endif
