/* The processes that mpirun started. The runner sees no more of MPI than this. */
#ifndef LTL_RUN_CLUSTER_H
#define LTL_RUN_CLUSTER_H

#include "render/team.h"

typedef struct cluster {
    ltl_team team;
    int threads; /* this rank's share of its machine */

    /* Between the first and the last of these, the team must not be used. `draw` gives out 0, 1,
     * 2, ..., each to one rank. `end_draws` waits for all. */
    void (*begin_draws)(struct cluster *self);
    int64_t (*draw)(struct cluster *self);
    void (*end_draws)(struct cluster *self);
} cluster;

static inline const ltl_team *team_of(const cluster *ranks)
{
    return ranks ? &ranks->team : NULL;
}

#endif
