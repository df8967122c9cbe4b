/* --mpi: the only code that knows MPI. */
#ifndef LTL_CLI_COMMON_RANKS_H
#define LTL_CLI_COMMON_RANKS_H

#include "core/error.h"
#include "run/cluster.h"

/* Starts MPI. */
cluster *ranks_join(GError **error);

/* If `problem` is not NULL and there are other ranks, this prints it and ends them all with status
 * 2, since they may be waiting for this one. */
void ranks_leave(cluster *common, const GError *problem);

#endif
