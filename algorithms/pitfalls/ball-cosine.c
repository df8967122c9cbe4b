/* PITFALL: the normal plus a random point INSIDE the unit ball, declared to be cosine-weighted.
 *
 * With a point ON the unit sphere it would be. The ball's chord in each direction is 2 cos(theta)
 * long, and the volume along it goes as its cube, so the true density is 2 cos^3(theta) / pi. The
 * mean cosine is 4/5 and not 2/3: light from overhead counts too much.
 */
#include "render/directions.h"

LTL_INLINE ltl_vec3 sample(const void *self, ltl_surface surface, ltl_lobes lobes, ltl_vec3 u)
{
    ltl_vec3 on_sphere = ltl_square_to_sphere((ltl_vec2){u.x, u.y});
    return ltl_normalise(
        ltl_along((ltl_vec3){0, 0, 1}, on_sphere, ltl_min(ltl_pow(u.z, 1.f / 3), LTL_ALMOST_ONE)));
}

LTL_INLINE float pdf(const void *self, ltl_surface surface, ltl_lobes lobes, ltl_vec3 incoming)
{
    return ltl_cosine_pdf(incoming);
}

LTL_VECTORISE_DIRECTIONS(sample, pdf);

const ltl_directions ltl_directions_ball_cosine = {
    .module = {.name = "ball-cosine",
               .summary = "The normal plus a point inside a ball, taken for cosine sampling",
               .formula = "claims p = cos(theta) / pi, but has 2 cos^3(theta) / pi",
               .bias = LTL_PITFALL},
    LTL_DIRECTIONS_FUNCTIONS,
};
