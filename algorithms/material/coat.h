/* A clear coat, in closed form. pbrt follows random walks through the layer; for a smooth coat
 * these formulas give the same sum, and for a rough one they are fitted to it. */
#ifndef LTL_MATERIAL_COAT_H
#define LTL_MATERIAL_COAT_H

#include "material/fresnel.h"
#include "material/ggx.h"

typedef struct {
    float eta, alpha;
    float thickness; /* optical depth */
} ltl_coat;

/* The share of light that does not get in. The facets of a rough coat lean towards a low light. */
LTL_INLINE float ltl_coat_reflectance(ltl_coat coat, float cosine)
{
    float lean = coat.alpha / (1 + coat.alpha);
    return ltl_fresnel(sqrtf(ltl_mix(cosine * cosine, 1, lean * lean)), coat.eta);
}

/* The share that survives one crossing of the layer, by the cosine inside it. */
LTL_INLINE float ltl_coat_clearness(ltl_coat coat, float cosine)
{
    return ltl_exp2(-1.442695f * coat.thickness / ltl_max(cosine, 1e-6f));
}

/* The same, by the cosine outside. */
LTL_INLINE float ltl_coat_crossing(ltl_coat coat, float cosine)
{
    return ltl_coat_clearness(coat, ltl_cosine_beyond(cosine, coat.eta));
}

/* How often to sample the coat's own reflection, over a base of this mean reflectance. */
LTL_INLINE float ltl_coat_share(ltl_coat coat, float cosine, float base)
{
    float reflected = ltl_coat_reflectance(coat, cosine);
    return ltl_min(ltl_ratio(reflected, reflected + 0.5f * (1 - reflected) * base), 0.9f);
}

#endif
