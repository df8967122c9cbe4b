/* Runs a student's code in a process with limits on time, memory and the size of files. That
 * contains accidents. It is no sandbox: the code can do whatever the user of ltlab can. */
#ifndef COURSE_GRADING_SANDBOX_H
#define COURSE_GRADING_SANDBOX_H

#include "check/check.h"

typedef struct {
    int seconds, megabytes;
    const char *log; /* a file for what it prints */
} confinement;

/* False only if no process could be started. */
bool confine(confinement limits, check_function *work, const void *data, check_outcome *outcome,
             GError **error);

/* The first lines that it printed, or "". */
char *confine_output(confinement limits);

#endif
