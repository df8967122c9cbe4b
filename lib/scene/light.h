/* Emitters. */
#ifndef LTL_SCENE_LIGHT_H
#define LTL_SCENE_LIGHT_H

#include "scene/shape.h"

/* Every emitting triangle is a light of its own. */
typedef struct {
    ltl_shape shape;
    ltl_rgb
        emission; /* radiance; intensity for a point or spot light, irradiance for a distant one */
    int two_sided;
} ltl_light;

/* What leaves the light towards someone who looks at it along `direction`. `normal` is the light's
 * at that point; lights without a surface are two-sided. */
LTL_INLINE ltl_rgb ltl_light_emission(const ltl_light *light, ltl_vec3 normal, ltl_vec3 direction)
{
    bool lit = (light->two_sided != 0) | (ltl_dot(normal, direction) < 0);
    return ltl_select(lit, light->emission, ltl_splat(0));
}

/* The share of a spot light's intensity that goes to someone who looks at it along `direction`:
 * a smooth step in the cosine, from the outer cone to the inner. If c.z is 1, it is pbrt-v3's
 * fourth power instead. */
LTL_INLINE float ltl_spot_falloff(const ltl_shape *spot, ltl_vec3 direction)
{
    float inside = -ltl_dot(spot->b, direction) - spot->c.x;
    float step = ltl_clamp(inside / ltl_max(spot->c.y - spot->c.x, 1e-30f), 0, 1);
    float smooth = 3 - 2 * step, square = step * step;
    return square * (spot->c.z > 0 ? square : smooth);
}

/* The integral of that over directions. */
LTL_INLINE float ltl_spot_solid_angle(const ltl_shape *spot)
{
    float quartic = 2 * ((1 - spot->c.y) + (spot->c.y - spot->c.x) / 5);
    return LTL_PI * (spot->c.z > 0 ? quartic : (1 - spot->c.x) + (1 - spot->c.y));
}

#endif
