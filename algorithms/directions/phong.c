/* A cosine-power lobe round the mirror direction, mixed with cosine-weighted directions:
 *
 *     p(w) = g (a + 1) / (2 pi) cos^a(psi) + (1 - g) cos(theta) / pi, per steradian.
 *
 * The material gives the glossy share g and the exponent a. Either part could have made any
 * sample, so the density is always that of the mixture. Part of the lobe may lie below the
 * horizon; those samples are lost, and the density above it then integrates to less than 1.
 */
#include "render/directions.h"

LTL_INLINE ltl_vec3 sample(const void *self, ltl_surface surface, ltl_lobes lobes, ltl_vec3 u)
{
    ltl_vec2 square = {u.x, u.y};
    return ltl_select(u.z < lobes.gloss,
                      ltl_square_to_lobe(square, ltl_mirror(surface.outgoing), lobes.exponent),
                      ltl_square_to_cosine(square));
}

LTL_INLINE float pdf(const void *self, ltl_surface surface, ltl_lobes lobes, ltl_vec3 incoming)
{
    float glossy = ltl_lobe_pdf(incoming, ltl_mirror(surface.outgoing), lobes.exponent);
    return lobes.gloss * glossy + (1 - lobes.gloss) * ltl_cosine_pdf(incoming);
}

LTL_VECTORISE_DIRECTIONS(sample, pdf);

const ltl_directions ltl_directions_phong = {
    .module = {.name = "phong",
               .summary = "A Phong lobe for the glossy part, the cosine for the rest",
               .formula = "p = g (a + 1) / (2 pi) cos^a(psi) + (1 - g) cos(theta) / pi",
               .citation = "Lafortune and Willems 1994, Using the modified Phong reflectance model "
                           "for physically based rendering",
               .bias = LTL_UNBIASED},
    LTL_DIRECTIONS_FUNCTIONS,
};
