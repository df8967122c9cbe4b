/* Uniform by area. Seen from the receiver, p(w) = distance^2 / (area |cos|), per steradian.
 *
 * The weight is the inverse of that, so it has no bound close to the light, and at least half of
 * a sphere's samples land on its far side.
 */
#include "render/points.h"

LTL_INLINE ltl_light_point sample(const void *self, const ltl_shape *shape, ltl_vec3 from,
                                  ltl_vec2 u)
{
    return ltl_area_sample(shape, from, u);
}

LTL_INLINE float pdf(const void *self, const ltl_shape *shape, ltl_vec3 from, ltl_light_point point)
{
    return ltl_area_pdf(shape, point);
}

LTL_VECTORISE_POINTS(sample, pdf);

const ltl_points ltl_points_area = {
    .module = {.name = "area",
               .summary = "Evenly over the light's surface",
               .formula = "p = distance^2 / (area |cos|)",
               .bias = LTL_UNBIASED},
    LTL_POINTS_FUNCTIONS,
};
