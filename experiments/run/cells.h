/* Rendering one cell or one diagnosis into the store. */
#ifndef LTL_RUN_CELLS_H
#define LTL_RUN_CELLS_H

#include "run/tasks.h"

typedef struct {
    experiment_plan *plan;
    console *out;
    const struct ltl_team *team; /* if all of its members make each cell together */
    bool is_reviewed;            /* whether its times will be checked, as in timing_review.h */
} render_context;

/* Sets the processor and device that the method has in this job. */
void cell_note_machine(cell *record, ltl_job job, const entry *method, const struct ltl_team *team);

/* It goes on from the same run at another budget, where it can.
 * In a sequence, `history` is the last frame's, and becomes this one's; otherwise it is NULL. */
bool cell_render(const render_context *context, task item, ltl_history *history, GError **error);

/* The seconds that its first frame takes now. Nothing is stored. */
bool cell_time_again(const render_context *context, task item, int spp, double *seconds,
                     GError **error);

bool diagnosis_render(const render_context *context, task item, GError **error);

#endif
