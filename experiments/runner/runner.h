/* From an experiment to a result folder. */
#ifndef RUNNER_RUNNER_H
#define RUNNER_RUNNER_H

#include "run/cluster.h"
#include "run/shards.h"

typedef struct {
    const char *folder;
    bool force, is_fresh;
    bool is_dry, as_json;
    portion share;        /* with less than all of the work, it only stores cells */
    const shards *merged; /* or NULL */
    cluster *ranks;       /* or NULL */

    /* Optional. Called once the results are written, while the folder is still locked. */
    bool (*report)(const void *data, const char *folder, GError **error);
    const void *data;
} run_order;

/* The experiment needs a budget. If this fails, the folder's earlier results are as they were, and
 * the cells that were finished are kept. */
bool runner_carry_out(const experiment *source, run_order order, console *out, GError **error);

/* The whole experiment in this process, without plots and report. */
bool runner_run(const experiment *source, const char *folder, bool force, console *out,
                GError **error);

#endif
