/* A specular chain: an eye ray that is followed through mirrors and glass, and no further. */
#ifndef LTL_PHOTONS_SPECULAR_CHAIN_H
#define LTL_PHOTONS_SPECULAR_CHAIN_H

#include "integrator/rules.h"

typedef struct {
    ltl_ray ray;
    ltl_rgb throughput; /* NaN, once a material has failed */
    float eta2;         /* see ltl_survival */
    int bounces;        /* scattering events since the eye */
} ltl_specular_chain;

static inline ltl_specular_chain ltl_chain_start(ltl_ray ray, int bounces)
{
    return (ltl_specular_chain){ray, ltl_splat(1), 1, bounces};
}

/* Goes on from the vertex if its material picks a mirror or glass, and says whether it did. Takes
 * one draw. */
static inline bool ltl_chain_continue(ltl_specular_chain *chain, const ltl_rules *rules,
                                      ltl_walk *walk, const ltl_stop *stop)
{
    ltl_vec4 u = ltl_walk_draw(walk);
    ltl_scatter scatter = ltl_walk_scatter(walk, stop, u);
    if (!ltl_is_sound(scatter.incoming, scatter.weight)) {
        chain->throughput = ltl_splat(NAN);
        return false;
    }
    ltl_rgb throughput = ltl_mul(chain->throughput, scatter.weight);
    float eta2 = chain->eta2 * ltl_square(scatter.eta);
    float survival = rules->roulette ? ltl_survival(throughput, eta2, chain->bounces + 1) : 1;
    if (scatter.pdf != LTL_DELTA || ltl_is_black(throughput) || u.w >= survival)
        return false;
    *chain = (ltl_specular_chain){ltl_walk_leave(stop, scatter.incoming),
                                  ltl_scale(throughput, 1 / survival), eta2, chain->bounces + 1};
    return true;
}

/* The light that it found; or NaN, so that a failure is counted. */
static inline ltl_rgb ltl_chain_result(const ltl_specular_chain *chain, ltl_rgb light)
{
    return isnan(chain->throughput.x) ? chain->throughput : light;
}

#endif
