/* Which processors a scene's cells were rendered on. Errors count from all of them, but times from
 * only one. A processor with another OpenGL device counts as another. */
#ifndef ANALYSIS_TIMINGS_H
#define ANALYSIS_TIMINGS_H

#include "results/results.h"
#include "store/cell_file.h"

typedef struct {
    int methods;
    GPtrArray *processors; /* their names */
    GPtrArray *devices;    /* for each of those, its device or NULL */
    GPtrArray *counts;     /* likewise, its cells by method */
} timesheet;

timesheet timesheet_new(int methods);
void timesheet_clear(timesheet *self);

/* Returns the processor's number, from 1. A cell that used no device goes with the first that has
 * its processor. */
int timesheet_add(timesheet *self, int method, const cell *record);

/* The processor whose times count: it has the most methods, and then the most cells of the method
 * of which it has fewest. */
int timesheet_timed(const timesheet *self);

/* Warns if there were several. */
void timesheet_warn(const timesheet *self, scene_result *scene);

/* Adds `processors` and `timed_processor` to the scene's object in the manifest. */
void timesheet_describe(const timesheet *self, json_t *details);

/* The mean of those times that were taken on `timed`, or NaN if none was. */
double timesheet_mean(const double *seconds, const double *processors, size_t count, int timed);

#endif
