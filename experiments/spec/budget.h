/* What each run may spend: a number of samples, or an amount of something that a frame counts. For
 * the latter the runner finds how many samples fit, and all runs then take that many. */
#ifndef LTL_SPEC_BUDGET_H
#define LTL_SPEC_BUDGET_H

#include "render/frame.h"

#define BUDGET_OPTIONS "spp", "time", "rays"

typedef struct {
    const char *option;   /* and the key in an experiment file; NULL ends the table */
    const char *quantity; /* its key in the manifest, and the estimate of what runs truly spent */
    const char *unit;
    double least, most, quick; /* the last is the most that --quick leaves */
    bool is_clock;             /* so it depends on the machine, and on what else that is doing */
    double (*spent)(const ltl_frame *frame); /* NULL for samples */
} budget_kind;

/* Samples come first. */
extern const budget_kind budget_kinds[];

#endif
