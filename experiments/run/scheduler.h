/* Rendering without measuring: what a shard or a rank does. */
#ifndef RUN_SCHEDULER_H
#define RUN_SCHEDULER_H

#include "run/cluster.h"
#include "run/plan.h"

/* Stores every task of the plan's portion. With `ranks`, each takes the next task when it falls
 * free; but the frames of a sequence, which must come in order, are split into tiles. */
bool labour(plan *work, cluster *ranks, console *out, GError **error);

#endif
