/* A brief try of a method, which finds its mistakes and its speed. */
#ifndef LTL_RUN_PROBE_H
#define LTL_RUN_PROBE_H

#include "run/loaded_scene.h"

#define PROBE_SECONDS 0.01

typedef struct {
    double fixed, pass; /* seconds: for preparing and resolving, and for each pass */
    double loading;     /* a command's, which is no part of its time */
    size_t saved_size;  /* the bytes of a saved frame, or 0 */
} method_speed;

/* `spp` is that of the real run, or 0. The probe lasts about `seconds`, or a small share of a long
 * run. */
bool probe(loaded_scene *loaded, const ltl_instance *method, int spp, double seconds,
           method_speed *found, GError **error);

#endif
