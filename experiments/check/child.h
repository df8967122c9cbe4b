/* Runs a function in a child process, where a crash, a hang or an exit is only a failure. */
#ifndef LTL_CHECK_CHILD_H
#define LTL_CHECK_CHILD_H

#include <sys/types.h>

#include "check/check.h"

typedef void check_function(const void *data, check_outcome *outcome);

typedef struct {
    pid_t id;
    int seconds;
    gint64 deadline;
    check_outcome *shared; /* which the child writes, and so would any child that starts later */
} check_child;

/* The caller must not have used OpenMP, which does not survive a fork. */
bool check_child_start(check_child *self, check_function *function, const void *data, int seconds,
                       GError **error);

/* Waits for it, or kills it at its deadline. The result is its exit status, or -1. */
int check_child_finish(check_child *self, check_outcome *outcome);

#endif
