/* The discontinuity buffer (Wald et al. 2002).
 *
 * Neighbouring pixels hold estimates from different VPL sets. Irradiance changes slowly along a
 * surface, so their mean is nearly as good as all the sets in every pixel. Colour comes last, and
 * so textures stay sharp; shadows do not.
 */
#include "integrator/vpl/vpl.h"

#include <string.h>

#define LEAST_COSINE 0.95f /* between normals */
#define MOST_SLOPE 0.15f   /* of the step to a neighbour, out of the surface's plane */
#define MOST_DEPTH_CHANGE 0.2f

void ltl_discontinuity_find_surfaces(ltl_vpl_batch *self, bool demodulates, ltl_vpl_sample *samples)
{
    ltl_wavefront *wave = &self->wave;
    memset(self->wants_irradiance, 0, sizeof self->wants_irradiance);
    if (!demodulates)
        return;
    for (int i = 0; i < wave->lanes.end; i++)
        ltl_set3(&wave->incoming, i, (ltl_vec3){0, 0, 1});
    ltl_wavefront_evaluate_bsdfs(wave);
    for (int i = 0; i < wave->lanes.end; i++) {
        int slot = wave->arriving.slot[i];
        ltl_vertex vertex = ltl_get_vertex(wave, i);
        self->depth[slot] +=
            ltl_length(ltl_sub(vertex.position, ltl_get3(&wave->arriving.origin, i)));
        if (samples[slot].has_surface || vertex.transmits || !(wave->responses.pdf[i] > 0))
            continue;
        self->wants_irradiance[i] = true;
        samples[slot] =
            (ltl_vpl_sample){.has_surface = true,
                             vertex.position,
                             vertex.normal,
                             self->depth[slot],
                             .response = ltl_mul(ltl_get3(&wave->arriving.throughput, i),
                                                 ltl_get3(&wave->responses.f, i))};
    }
}

/* A diffuse surface's response is its albedo over pi. A glossy one's depends on where the light
 * came from, so it is measured; only a pixel in the dark takes that towards its normal. */
void ltl_discontinuity_demodulate(ltl_vpl_sample *sample, ltl_rgb reflected, ltl_rgb irradiance)
{
    ltl_rgb along_normal = sample->response;
    sample->irradiance = irradiance;
    sample->response = (ltl_rgb){irradiance.x == 0 ? along_normal.x : reflected.x / irradiance.x,
                                 irradiance.y == 0 ? along_normal.y : reflected.y / irradiance.y,
                                 irradiance.z == 0 ? along_normal.z : reflected.z / irradiance.z};
}

static bool are_alike(const ltl_vpl_sample *a, const ltl_vpl_sample *b)
{
    ltl_vec3 step = ltl_sub(b->position, a->position);
    return b->has_surface && ltl_dot(a->normal, b->normal) > LEAST_COSINE &&
           fabsf(ltl_dot(a->normal, step)) <= MOST_SLOPE * ltl_length(step) &&
           fabsf(a->depth - b->depth) <= MOST_DEPTH_CHANGE * a->depth;
}

ltl_rgb ltl_discontinuity_filter(const ltl_vpl_sample *samples, int width, int height, int x, int y,
                                 int radius)
{
    const ltl_vpl_sample *own = &samples[(ptrdiff_t)y * width + x];
    if (!own->has_surface)
        return own->unfiltered;
    ltl_rgb sum = ltl_splat(0);
    float count = 0;
    for (int row = MAX(y - radius, 0); row <= MIN(y + radius, height - 1); row++)
        for (int column = MAX(x - radius, 0); column <= MIN(x + radius, width - 1); column++) {
            const ltl_vpl_sample *other = &samples[(ptrdiff_t)row * width + column];
            if (other == own || are_alike(own, other)) {
                sum = ltl_add(sum, other->irradiance);
                count++;
            }
        }
    return ltl_along(own->unfiltered, ltl_mul(own->response, sum), 1 / count);
}
