/* The discontinuity buffer (Wald et al. 2002).
 *
 * Neighbouring pixels hold estimates from different VPL sets. Irradiance changes slowly along a
 * surface, so their mean is nearly as good as all the sets in every pixel. Colour comes last, and
 * so textures stay sharp; shadows do not.
 */
#include "integrator/vpl/vpl.h"

#define LEAST_COSINE 0.95f /* between normals */
#define MOST_SLOPE 0.15f   /* of the step to a neighbour, out of the surface's plane */
#define MOST_DEPTH_CHANGE 0.2f

static bool are_alike(const ltl_vpl_sample *a, const ltl_vpl_sample *b)
{
    ltl_vec3 step = ltl_sub(b->position, a->position);
    return b->has_surface && ltl_dot(a->normal, b->normal) > LEAST_COSINE &&
           fabsf(ltl_dot(a->normal, step)) <= MOST_SLOPE * ltl_length(step) &&
           fabsf(a->depth - b->depth) <= MOST_DEPTH_CHANGE * a->depth;
}

ltl_rgb ltl_discontinuity_filter(const ltl_vpl_sample *samples, int width, int height, int x, int y,
                                 int reach)
{
    const ltl_vpl_sample *own = &samples[(ptrdiff_t)y * width + x];
    if (!own->has_surface)
        return own->rest;
    ltl_rgb sum = ltl_splat(0);
    float count = 0;
    for (int row = MAX(y - reach, 0); row <= MIN(y + reach, height - 1); row++)
        for (int column = MAX(x - reach, 0); column <= MIN(x + reach, width - 1); column++) {
            const ltl_vpl_sample *other = &samples[(ptrdiff_t)row * width + column];
            if (other == own || are_alike(own, other)) {
                sum = ltl_add(sum, other->irradiance);
                count++;
            }
        }
    return ltl_along(own->rest, ltl_mul(own->response, sum), 1 / count);
}
