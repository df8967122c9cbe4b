/* A subpath of bidirectional path tracing, from the eye or from a light. bdpt.c defines dVCM and
 * dVC, and keeps them up to date. */
#ifndef LTL_INTEGRATOR_BDPT_SUBPATH_H
#define LTL_INTEGRATOR_BDPT_SUBPATH_H

#include "integrator/rules.h"
#include "render/adjoint.h"

/* A subpath on its way to its next vertex. */
typedef struct {
    ltl_path path;
    ltl_rgb start;    /* the flux that left the light, or 1 */
    double dVCM, dVC; /* both still lack the factors that depend on what the ray hits */
} ltl_subpath;

typedef struct {
    ltl_stop stop;      /* it faces the vertex before */
    ltl_rgb throughput; /* with the subpath's `start` */
    int bounces;        /* this one's included */

    /* Light sampling depends on the side that is seen, so a light subpath's first vertex has a dVCM
     * for each: in front, and behind. */
    double dVCM[2], dVC;
} ltl_subpath_vertex;

/* With the geometric normal, and never quite 0. */
static inline double ltl_subpath_cosine(const ltl_subpath_vertex *vertex, ltl_vec3 direction)
{
    return fmax(fabsf(ltl_dot(vertex->stop.vertex.geometric, direction)), 1e-12);
}

#endif
