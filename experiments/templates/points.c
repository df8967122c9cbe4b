/* A points module: where on an area light does the shadow ray go?
 *
 *     ltlab check NAME.c
 *     ltlab converge cornell direct:points={solid-angle,NAME} --plugin NAME.c
 *
 * `shape->kind` is LTL_TRIANGLE, LTL_SPHERE or LTL_DISK; branches on it cost nothing. For fast
 * vector code, mark functions LTL_INLINE, and make other choices with ?: or ltl_select.
 */
#include "render/points.h"

/* Per steradian, as seen from `from`: the density by area, times distance^2 / |cos|. */
LTL_INLINE float pdf(const void *self, const ltl_shape *shape, ltl_vec3 from, ltl_light_point point)
{
    float cosine = fabsf(ltl_dot(point.normal, point.direction));
    return ltl_ratio(point.distance * point.distance, ltl_shape_area(shape) * cosine);
}

/* Turns two uniform numbers in [0, 1) into a point. A density of 0 rejects it. */
LTL_INLINE ltl_light_point sample(const void *self, const ltl_shape *shape, ltl_vec3 from,
                                  ltl_vec2 u)
{
    ltl_vec3 position = ltl_shape_sample(shape, u), to_light = ltl_sub(position, from);
    ltl_light_point point = {.direction = ltl_normalise(to_light),
                             .distance = ltl_length(to_light),
                             .normal = ltl_shape_normal(shape, position)};
    point.pdf = pdf(self, shape, from, point);
    return point;
}

LTL_VECTORISE_POINTS(sample, pdf);

static const ltl_points descriptor = {
    .module = {.name = "NAME", .summary = "Evenly over the light's surface", .bias = LTL_UNBIASED},
    LTL_POINTS_FUNCTIONS,
};

LTL_PLUGIN(descriptor);
