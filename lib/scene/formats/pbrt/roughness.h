/* pbrt-v3's roughness, for its materials and for their export. */
#ifndef LTL_SCENE_FORMATS_PBRT_ROUGHNESS_H
#define LTL_SCENE_FORMATS_PBRT_ROUGHNESS_H

#include "core/scalar.h"

/* The GGX width: a quartic in the logarithm of the roughness. */
LTL_INLINE float ltl_v3_width(float roughness)
{
    float x = 0.69314718f * ltl_log2(ltl_max(roughness, 1e-3f));
    return 1.62142f + x * (0.819955f + x * (0.1734f + x * (0.0171201f + x * 0.000640711f)));
}

#endif
