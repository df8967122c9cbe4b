/* What a plan will do, and what that will cost. */
#ifndef LTL_RUN_COST_ESTIMATE_H
#define LTL_RUN_COST_ESTIMATE_H

#include "run/plan.h"

/* Refuses a job that needs more disk than is free. */
bool cost_check_disk(const experiment_plan *plan, GError **error);

/* Says so in a few lines, and starts the bar. The work is shared by that many ranks. */
void cost_announce(const experiment_plan *plan, int ranks, console *out);

/* Prints a row for each cell and each part of a reference, and the totals. */
void cost_print(const experiment_plan *plan, bool as_json);

/* For the work of a later stage. */
void cost_start_bar(const experiment_plan *plan, int ranks, console *out);

#endif
