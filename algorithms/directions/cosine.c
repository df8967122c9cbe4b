/* Cosine-weighted directions: p(w) = cos(theta) / pi, per steradian.
 *
 * The density cancels the cosine of the rendering equation, so a Lambert surface under an even
 * sky has no variance at all.
 */
#include "render/directions.h"

LTL_INLINE ltl_vec3 sample(const void *self, ltl_surface surface, ltl_lobes lobes, ltl_vec3 u)
{
    return ltl_square_to_cosine((ltl_vec2){u.x, u.y});
}

LTL_INLINE float pdf(const void *self, ltl_surface surface, ltl_lobes lobes, ltl_vec3 incoming)
{
    return ltl_cosine_pdf(incoming);
}

LTL_VECTORISE_DIRECTIONS(sample, pdf);

const ltl_directions ltl_directions_cosine = {
    .module = {.name = "cosine",
               .summary = "In proportion to the cosine",
               .formula = "p = cos(theta) / pi",
               .citation = "Malley 1988, A shading method for computer generated images",
               .bias = LTL_UNBIASED},
    LTL_DIRECTIONS_FUNCTIONS,
};
