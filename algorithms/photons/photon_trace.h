/* The path of one photon, from a light to where it is absorbed. */
#ifndef LTL_PHOTONS_PHOTON_TRACE_H
#define LTL_PHOTONS_PHOTON_TRACE_H

#include "photons/record.h"
#include "render/departure.h"
#include "render/walk.h"

/* Which photons a map holds. All land on a rough surface, the last D. */
typedef enum {
    LTL_GLOBAL_MAP,    /* L (S|D)* D */
    LTL_CAUSTIC_MAP,   /* L S+ D */
    LTL_SHADOW_MAP,    /* L D, and shadow photons */
    LTL_SCATTERED_MAP, /* L (S|D)+ D: all that shadow rays do not find */
    LTL_MAP_KINDS
} ltl_map_kind;

typedef struct {
    ltl_map_kind map;
    int bounces; /* the most scattering events on a path, the one where a photon lands included */
    int roulette;
    const ltl_angle_table *angles;
} ltl_photon_trace_options;

/* Appends the path's photons to `stored`. Fails if a flux is NaN, infinite or negative, which a
 * photon could not hold. */
bool ltl_trace_photon(const ltl_photon_trace_options *options, ltl_walk *walk, ltl_departure start,
                      ltl_array *stored, GError **error);

#endif
