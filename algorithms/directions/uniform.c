/* Uniform directions over the hemisphere: p(w) = 1 / (2 pi), per steradian.
 *
 * Slices of a sphere of equal height have equal area (Archimedes), so the height is uniform. It
 * knows nothing of the integrand, and is the baseline for every other choice.
 */
#include "render/directions.h"

LTL_INLINE ltl_vec3 sample(const void *self, ltl_surface surface, ltl_lobes lobes, ltl_vec3 u)
{
    return ltl_polar(1 - u.x, u.y);
}

LTL_INLINE float pdf(const void *self, ltl_surface surface, ltl_lobes lobes, ltl_vec3 incoming)
{
    return incoming.z > 0 ? 1 / (2 * LTL_PI) : 0;
}

LTL_VECTORISE_DIRECTIONS(sample, pdf);

const ltl_directions ltl_directions_uniform = {
    .module = {.name = "uniform",
               .summary = "Evenly over the hemisphere",
               .formula = "p = 1 / (2 pi)",
               .bias = LTL_UNBIASED},
    LTL_DIRECTIONS_FUNCTIONS,
};
