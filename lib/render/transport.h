/* The formulas of path tracing, for one sample. Scalar and batched tracers both use these. */
#ifndef LTL_RENDER_TRANSPORT_H
#define LTL_RENDER_TRANSPORT_H

#include "render/lights.h"
#include "render/material.h"
#include "render/points.h"
#include "render/sampler.h"
#include "render/vertex.h"

typedef enum { LTL_MIS_POWER, LTL_MIS_BALANCE, LTL_MIS_OFF } ltl_mis;

/* The MIS weight of the strategy with density `own`, where another could have
 * found the same path with density `other` (Veach and Guibas 1995). Without MIS, the strategy that
 * is `preferred` takes all. A delta is its strategy's alone. */
LTL_INLINE float ltl_mis_weight(int mis, float own, float other, bool preferred)
{
    float ratio = other / own;
    float shared = 1 / (1 + ratio * (mis == LTL_MIS_POWER ? ratio : 1));
    float alone = preferred ? 1 : 0;
    return ((own == LTL_DELTA) | (other == 0)) ? 1 : mis == LTL_MIS_OFF ? alone : shared;
}

/* Where a `directions` module gives `pdf`: the response with the density of both samplers. */
LTL_INLINE ltl_response ltl_replace_pdf(ltl_response own, ltl_lobes lobes, ltl_vec3 incoming,
                                        float pdf)
{
    return (ltl_response){own.f, incoming.z > 0 ? lobes.chance * pdf : own.pdf};
}

/* The sample, where a `directions` module proposed `incoming` and the material proposed `own`. */
LTL_INLINE ltl_scatter ltl_replace_scatter(ltl_scatter own, ltl_lobes lobes, float u_lobe,
                                           ltl_vec3 incoming, ltl_response response)
{
    response.pdf = incoming.z <= 0 ? 0 : response.pdf;
    return ltl_select_scatter(u_lobe < lobes.chance, ltl_scatter_to(incoming, response), own);
}

#define LTL_SKY_PDF (0.25f / LTL_PI)

/* Samples a light without a surface: a delta light or the sky. Area lights go through a `points`
 * module. */
LTL_INLINE ltl_light_point ltl_unshaped_sample(const ltl_shape *shape, ltl_vec3 from, ltl_vec2 u)
{
    bool is_sky = shape->kind == LTL_SKY, is_far = shape->kind >= LTL_DISTANT;
    ltl_vec3 to_light = ltl_sub(shape->a, from),
             far = ltl_select(is_sky, ltl_square_to_sphere(u), shape->b);
    return (ltl_light_point){ltl_select(is_far, far, ltl_normalise(to_light)),
                             is_far ? INFINITY : ltl_length(to_light), ltl_splat(0),
                             is_sky ? LTL_SKY_PDF : LTL_DELTA};
}

/* What such a light emits towards that sample's receiver. */
LTL_INLINE ltl_rgb ltl_unshaped_emission(const ltl_light *light, ltl_light_point point)
{
    float falloff = ltl_spot_falloff(&light->shape, point.direction);
    return ltl_scale(light->emission, light->shape.kind == LTL_SPOT ? falloff : 1);
}

/* The radiance from a sampled point on a light over its density, if nothing is in the way. */
LTL_INLINE ltl_rgb ltl_arriving(const ltl_light *light, ltl_light_point point)
{
    float spread = point.distance == INFINITY ? 1 : ltl_square(point.distance);
    float divisor = point.pdf == LTL_DELTA ? spread : point.pdf;
    float factor = 1 / divisor;
    return ltl_scale(ltl_light_emission(light, point.normal, point.direction),
                     divisor == 0 ? 0 : factor);
}

/* The ray that tests whether anything is in the way. It ends just off the light's surface. */
LTL_INLINE ltl_ray ltl_shadow_ray(const ltl_vertex *vertex, ltl_light_point point,
                                  float light_offset)
{
    ltl_vec3 origin = ltl_vertex_origin(vertex, point.direction);
    bool is_sky = point.distance == INFINITY;
    float distance = is_sky ? 1 : point.distance;
    ltl_vec3 to_end = ltl_along(ltl_sub(vertex->position, origin), point.direction, distance);
    to_end = ltl_along(to_end, ltl_facing(point.normal, point.direction),
                       -(light_offset + 0x1p-20f * distance));
    float length = ltl_length(to_end) * (1 - 0x1p-18f); /* a point light may lie on a surface */
    return (ltl_ray){origin, ltl_select(is_sky, point.direction, ltl_normalise(to_end)),
                     is_sky ? INFINITY : length};
}

/* The number that picks from a mix of materials, at the vertex before this draw. It is not the
 * sampler's, so a mix does not shift the draws of the paths that miss it. */
LTL_INLINE double ltl_mix_number(ltl_sample_id id)
{
    return ltl_random_bits(id.stream, id.pixel, id.sample, id.draw | 1u << 31).x * 0x1p-32;
}

/* The seed of a stochastic material at that vertex. */
LTL_INLINE float ltl_material_seed(ltl_sample_id id)
{
    return ltl_unit_float(ltl_random_bits(id.stream, id.pixel, id.sample, id.draw | 1u << 31).x);
}

LTL_INLINE bool ltl_is_black(ltl_rgb colour)
{
    return (colour.x == 0) & (colour.y == 0) & (colour.z == 0);
}

/* Whether it is NaN, infinite or negative, as no radiance can be. */
LTL_INLINE bool ltl_is_faulty(ltl_rgb colour)
{
    return !((colour.x >= 0) & (colour.y >= 0) & (colour.z >= 0) &
             (ltl_largest(colour) < INFINITY));
}

/* Whether a direction and its throughput are valid. If not, a module has failed, and the sample
 * is made NaN so that the failure is counted instead of lost. A rejected sample is black, and its
 * direction need only be a number. */
LTL_INLINE bool ltl_is_sound(ltl_vec3 direction, ltl_rgb throughput)
{
    float tolerance = ltl_is_black(throughput) ? INFINITY : 0.01f;
    float stretch = fabsf(ltl_dot(direction, direction) - 1), size = fabsf(ltl_mean(throughput));
    return (stretch < tolerance) & (size < INFINITY);
}

enum { LTL_BOUNCES_BEFORE_ROULETTE = 2, LTL_BOUNCES_BEFORE_CAP = 64 };

/* Russian roulette: the probability that a path goes on after its `bounces`-th scattering event.
 *
 * A path plays once its throughput is under a third, and survivors are raised back to that. The
 * usual rule raises them to 1, which in a Cornell box needs about a quarter more time for equal
 * error. The change in radiance on refraction (`eta2`) is left out, since leaving undoes it.
 *
 * That alone would never end a path at albedo 1. A fixed cap would, but makes the variance
 * infinite once the albedo squared exceeds it. This cap tends to 1, so weights grow only as the
 * square of the length, and the mean length is still finite. */
LTL_INLINE float ltl_survival(ltl_rgb throughput, float eta2, int bounces)
{
    float cap = ltl_square(1 - 1 / (float)bounces);
    float survival = ltl_min(3 * ltl_largest(ltl_abs(throughput)) * eta2,
                             bounces > LTL_BOUNCES_BEFORE_CAP ? cap : 1);
    return bounces < LTL_BOUNCES_BEFORE_ROULETTE ? 1 : survival;
}

#endif
