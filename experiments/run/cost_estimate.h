/* What a plan will do, and what that will cost. */
#ifndef RUN_COST_ESTIMATE_H
#define RUN_COST_ESTIMATE_H

#include "run/plan.h"

/* Says so in a few lines, and starts the bar. The work is shared by that many ranks. */
void forecast_announce(const plan *work, int ranks, console *out);

/* Prints a row for each cell and each part of a reference, and the totals. */
void forecast_print(const plan *work, bool as_json);

#endif
