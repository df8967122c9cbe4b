/* A brief try of a method, which finds its mistakes and its speed. */
#ifndef RUN_PROBE_H
#define RUN_PROBE_H

#include "run/loaded_scene.h"

typedef struct {
    double preparing, pass; /* seconds */
} probed;

/* `spp` is that of the real run, or 0. The probe lasts about `seconds`, or a small share of a long
 * run. */
bool probe(loaded_scene *place, const ltl_instance *method, int spp, double seconds, probed *found,
           GError **error);

#endif
