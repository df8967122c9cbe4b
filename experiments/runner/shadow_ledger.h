/* What an experiment measures of a shadow method besides its error: which pixels it gets wrong
 * against rays, and what it costs. For other methods these functions do nothing. */
#ifndef RUNNER_SHADOW_LEDGER_H
#define RUNNER_SHADOW_LEDGER_H

#include "results/results.h"
#include "run/loaded_scene.h"
#include "store/cell_file.h"

#define SHADOW_TABLE "shadows.csv"
#define SHADOW_MAP_ENDING "shadows.png"

typedef struct shadow_ledger shadow_ledger;

void shadow_ledger_free(shadow_ledger *self);

/* Holds a frame that has been rendered against rays, and notes the outcome in its cell. */
bool shadow_survey_cell(cell *record, ltl_frame *frame, bool keeps_map, GError **error);

typedef struct {
    const entry *method;
    const loaded_scene *place;
    const cell *record;
    const cell_stack *stack;
    int run, processor;
} shadow_entry;

/* Enters a cell. A sequence enters each of its frames. */
bool shadow_ledger_add(method_result *method, const shadow_entry *item, GError **error);

/* Says whose times count. */
void shadow_ledger_time(method_result *method, int processor);

/* About how much longer a ledger makes a run of `passes` passes, in passes. */
double shadow_ledger_cost(const ltl_instance *method, double passes);

/* The table and the maps of all scenes. */
bool shadow_ledgers_write(const results *measured, const char *folder, GError **error);

/* If all methods are `raster`, the same with rays for shadows; or else NULL. It has their `ambient`
 * and `segments` where they agree on those, so that only visibility differs. */
const char *shadow_reference(const experiment *source);

#endif
