/* Emitters. */
#ifndef LTL_SCENE_LIGHT_H
#define LTL_SCENE_LIGHT_H

#include "scene/shape.h"

/* Every emitting triangle is a light of its own. */
typedef struct {
    ltl_shape shape;
    ltl_rgb emission; /* radiance; for a point light, intensity */
    int two_sided;
} ltl_light;

/* What leaves the light towards someone who looks at it along `direction`. `normal` is the light's
 * at that point; lights without a surface are two-sided. */
LTL_INLINE ltl_rgb ltl_light_emission(const ltl_light *light, ltl_vec3 normal, ltl_vec3 direction)
{
    bool lit = (light->two_sided != 0) | (ltl_dot(normal, direction) < 0);
    return ltl_select(lit, light->emission, ltl_splat(0));
}

#endif
