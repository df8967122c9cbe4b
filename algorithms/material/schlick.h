/* Schlick's approximation of Fresnel reflection, as the materials of glTF have it. */
#ifndef LTL_MATERIAL_SCHLICK_H
#define LTL_MATERIAL_SCHLICK_H

#include "material/ggx.h"

/* clang-format off */
#define LTL_SCHLICK_PARAMETERS(type)                                                               \
    {"f0", LTL_RGB, offsetof(type, f0), "0.04", 0, 1,                                              \
     .meaning = "What a non-metal's surface reflects at normal incidence"},                        \
    {"specular", LTL_FLOAT, offsetof(type, specular), "1", 0, 1,                                   \
     .meaning = "Multiplies that reflection at every angle"}
/* clang-format on */

/* (1 - cos)^5 */
LTL_INLINE float ltl_schlick_weight(float cosine)
{
    float x = ltl_clamp(1 - cosine, 0, 1);
    return ltl_square(x * x) * x;
}

/* From f0 at a weight of 0, to white at 1. */
LTL_INLINE ltl_rgb ltl_schlick(ltl_rgb f0, float weight)
{
    return ltl_along(f0, ltl_sub(ltl_splat(1), f0), weight);
}

#endif
