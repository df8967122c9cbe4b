/* A reference, ready to measure against. */
#ifndef ANALYSIS_REFERENCE_H
#define ANALYSIS_REFERENCE_H

#include "measure/reference.h"
#include "results/results.h"
#include "run/plan.h"

typedef struct {
    ltl_reference reference;
    ltl_gauge gauges[METRIC_COUNT];
    json_t *details; /* for the manifest */
} yardstick;

typedef struct {
    const store *kept;
    const char *digest; /* of the scene, in its pose */
    int part_spp;
    const entry *method; /* without a module, its text names an image */
    double part_seconds;
} yardstick_order;

/* Its warnings go to `result`. The caller clears it in any case. */
bool yardstick_make(yardstick *self, yardstick_order order, loaded_scene *place,
                    scene_result *result, console *out, GError **error);
void yardstick_clear(yardstick *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yardstick, yardstick_clear)

#endif
