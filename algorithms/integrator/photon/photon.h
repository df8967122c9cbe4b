/* The parameters and the maps of `photon`. */
#ifndef LTL_INTEGRATOR_PHOTON_PHOTON_H
#define LTL_INTEGRATOR_PHOTON_PHOTON_H

#include "photons/density_estimate.h"
#include "photons/tracer.h"

typedef enum { LTL_GATHER_ON, LTL_GATHER_OFF, LTL_GATHER_SOFT } ltl_gather_mode;

typedef enum {
    LTL_ALL_TERMS,
    LTL_EMISSION_TERM,
    LTL_DIRECT_TERM,
    LTL_SPECULAR_TERM,
    LTL_CAUSTIC_TERM,
    LTL_INDIRECT_TERM
} ltl_term;

enum { LTL_PHOTON_MAPS = LTL_SHADOW_MAP + 1 };

typedef struct {
    ltl_rules rules;
    ltl_density_estimator estimator;
    int wanted[LTL_PHOTON_MAPS]; /* photons, by ltl_map_kind; or -1 */
    float radius;                /* or -1 */
    int projection;
    int gather; /* an ltl_gather_mode */
    int gather_rays, guided, rough_caustics, uses_shadow_photons;
    int term; /* an ltl_term */

    ltl_photon_map maps[LTL_PHOTON_MAPS];
    float max_radius[LTL_PHOTON_MAPS]; /* of a search in each */
} ltl_photon_mapper;

/* From parameters.c. */
extern const ltl_parameter ltl_photon_mapper_parameters[];
bool ltl_photon_mapper_validate(const void *mapper, GError **error);

#endif
