/* The same run at another budget, which a cell can go on from. That run's cell stays as it is. */
#ifndef LTL_RUN_EARLIER_RUN_H
#define LTL_RUN_EARLIER_RUN_H

#include "run/tasks.h"

typedef struct {
    int index;      /* of its key, among the method's `other_keys` */
    int pictures;   /* how many of its first images serve as they are */
    bool restores;  /* whether its saved frame serves */
    int64_t passes; /* that those spare; 0 if there is no run to go on from */
    int spp;        /* its last budget, */
    double seconds; /* and that one's time */

    const char *obstacle; /* if a shorter run is there but does not serve: why, after "it" */
} earlier_run;

/* The one that spares most of a cell of `spp` samples. Times add up only on one processor and
 * device, so it must have those of `here`, unless that is NULL. */
earlier_run earlier_run_find(const experiment_plan *plan, task item, int spp, const cell *here);

/* For the number of samples that the cell is expected to take. */
earlier_run earlier_run_expected(const experiment_plan *plan, task item, const cell *here);

/* The name of that run's cell, whether it is stored or not. */
char *earlier_run_name(const experiment_plan *plan, task item, int index);

/* Whether a cell of `spp` samples keeps its frame, if that can be saved. */
bool keeps_frame(const experiment *spec, double spp);

#endif
