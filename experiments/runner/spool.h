/* A nameless file that holds every run's images until they are measured, so that memory does not
 * grow with runs or budgets. */
#ifndef RUNNER_SPOOL_H
#define RUNNER_SPOOL_H

#include "core/error.h"

typedef struct {
    int descriptor;
    size_t length; /* floats in an image */
    int runs;
} spool;

/* The images of all runs at one budget of one method. Shelves are numbered from 0. */
typedef struct {
    const spool *file;
    int number;
} shelf;

/* The caller closes it in any case. */
bool spool_open(spool *self, const char *folder, size_t length, int runs, GError **error);
void spool_close(spool *self);

bool shelf_write(shelf place, int run, const float *values, GError **error);

/* An ltl_run_source, whose source is a shelf. Several threads may read at once. */
bool shelf_read(const void *place, int run, float *values, GError **error);

#endif
