/* Cells: one run of one method on one scene or frame. Each is rendered once, and then stored. */
#ifndef RUN_CELLS_H
#define RUN_CELLS_H

#include "run/plan.h"
#include "store/cell_file.h"

/* Where a scene's cells are made. */
typedef struct {
    const plan *work;
    int scene;
    loaded_scene *place; /* a sequence's is at the cell's frame */
    console *out;
    const struct ltl_team *team; /* if all of its members make each cell together */
} workshop;

/* Reads the cell, or else renders and stores it. The caller clears the record. */
bool cell_obtain(const workshop *shop, int method, int run, cell *record, GError **error);

/* The same in a sequence. `history` is the last frame's, and becomes this one's. */
bool cell_follow(const workshop *shop, int method, int run, ltl_history *history, cell *record,
                 GError **error);

/* The cells of the loaded_scene's frame. The caller frees the stem. */
cell_stack cell_stack_of(const workshop *shop, int method);

#endif
