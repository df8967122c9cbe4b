/* What materials and direction samplers see.
 *
 * Directions are unit vectors in the surface's own coordinates, where z is the shading normal,
 * turned towards the viewer. Both point away from the surface: `outgoing` to the viewer, so its z
 * is never negative, and `incoming` to where the light comes from. Densities are per steradian.
 */
#ifndef LTL_RENDER_SURFACE_H
#define LTL_RENDER_SURFACE_H

#include "core/lanes.h"
#include "core/module.h"
#include "core/warp.h"

/* The density of a direction that could not have been otherwise: a mirror's, or a point light's. */
#define LTL_DELTA INFINITY

typedef struct {
    ltl_vec3 outgoing;
    float side; /* 1 if the viewer is in front (outside a solid), or -1 */
} ltl_surface;

/* A summary of a BSDF's non-delta reflection lobes, towards one viewer. */
typedef struct {
    float chance;   /* that its sampler picks that part, not a mirror or transmission */
    float gloss;    /* the share of that part in a lobe round the mirror direction */
    float exponent; /* of the cosine power that is most like that lobe */
} ltl_lobes;

typedef struct {
    ltl_vec3s outgoing;
    float side[LTL_LANES];
} ltl_surfaces;

LTL_INLINE ltl_surface ltl_get_surface(const ltl_surfaces *surfaces, int i)
{
    return (ltl_surface){ltl_get3(&surfaces->outgoing, i), surfaces->side[i]};
}

/* Batches keep lobes as vectors. */
LTL_INLINE ltl_lobes ltl_get_lobes(const ltl_vec3s *lobes, int i)
{
    return (ltl_lobes){lobes->x[i], lobes->y[i], lobes->z[i]};
}

LTL_INLINE void ltl_set_lobes(ltl_vec3s *lobes, int i, ltl_lobes value)
{
    ltl_set3(lobes, i, (ltl_vec3){value.chance, value.gloss, value.exponent});
}

#endif
