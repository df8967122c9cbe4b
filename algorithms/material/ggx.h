/* The GGX (Trowbridge-Reitz) microfacet distribution, with Smith's height-correlated masking
 * (Walter et al. 2007; Heitz 2014). Light that would scatter twice among the facets is lost. */
#ifndef LTL_MATERIAL_GGX_H
#define LTL_MATERIAL_GGX_H

#include "render/material.h"

/* Below this width a surface is a perfect mirror, as in pbrt. */
#define LTL_SMOOTH_ALPHA 1e-3f

/* clang-format off */
#define LTL_GGX_PARAMETERS(type)                                                                   \
    {"roughness", LTL_FLOAT, offsetof(type, roughness), "0", 0, 100,                               \
     .meaning = "0 is perfectly smooth"},                                                          \
    {"remaproughness", LTL_SWITCH, offsetof(type, remap), "on",                                    \
     .meaning = "The GGX width is the square root of the roughness, not the roughness itself"}
/* clang-format on */

LTL_INLINE float ltl_ggx_alpha(float roughness, int remap)
{
    float root = sqrtf(roughness);
    return remap ? root : roughness;
}

/* Facet area per unit of surface and per steradian of facet normals. */
LTL_INLINE float ltl_ggx_density(float alpha, ltl_vec3 facet)
{
    float spread = facet.x * facet.x + facet.y * facet.y + ltl_square(alpha * facet.z);
    return alpha * alpha / (LTL_PI * spread * spread);
}

/* |w.z| (1 + 2 Lambda(w)) */
LTL_INLINE float ltl_ggx_stretch(float alpha, ltl_vec3 w)
{
    return ltl_length((ltl_vec3){alpha * w.x, alpha * w.y, w.z});
}

/* G(outgoing, incoming) / |cos cos| */
LTL_INLINE float ltl_ggx_visibility(float alpha, ltl_vec3 outgoing, ltl_vec3 incoming)
{
    return 2 / (ltl_ggx_stretch(alpha, outgoing) * fabsf(incoming.z) +
                ltl_ggx_stretch(alpha, incoming) * outgoing.z);
}

/* A facet in proportion to how much of it the viewer sees (Dupuy and Benyoub 2023): stretch the
 * surface into a hemisphere, whose visible normals are halfway to a uniform spherical cap. */
LTL_INLINE ltl_vec3 ltl_ggx_sample(float alpha, ltl_vec3 outgoing, ltl_vec2 u)
{
    ltl_vec3 stretch = {alpha, alpha, 1}, view = ltl_normalise(ltl_mul(outgoing, stretch));
    ltl_vec3 on_cap = ltl_polar(ltl_mix(1, -view.z, u.x), u.y);
    return ltl_normalise(ltl_mul(ltl_add(view, on_cap), stretch));
}

/* The density of that facet, over dot(outgoing, facet) x ltl_ggx_density. */
LTL_INLINE float ltl_ggx_exposure(float alpha, ltl_vec3 outgoing)
{
    return 2 / (ltl_ggx_stretch(alpha, outgoing) + outgoing.z);
}

typedef struct {
    float f;      /* for facets that reflect everything */
    float pdf;    /* of reflecting in ltl_ggx_sample's facet */
    float cosine; /* on the facet */
} ltl_ggx_reflection;

/* f and pdf are 0 for a smooth surface, and below the horizon. */
LTL_INLINE ltl_ggx_reflection ltl_ggx_reflect(float alpha, ltl_vec3 outgoing, ltl_vec3 incoming)
{
    ltl_vec3 facet = ltl_normalise(ltl_add(outgoing, incoming));
    float quarter_density = 0.25f * ltl_ggx_density(alpha, facet);
    float f = quarter_density * ltl_ggx_visibility(alpha, outgoing, incoming);
    float pdf = quarter_density * ltl_ggx_exposure(alpha, outgoing);
    bool reflects = (alpha >= LTL_SMOOTH_ALPHA) & (incoming.z > 0);
    return (ltl_ggx_reflection){reflects ? f : 0, reflects ? pdf : 0,
                                ltl_clamp(ltl_dot(outgoing, facet), 0, 1)};
}

/* GGX has far longer tails than a cosine power, so a quarter of the samples is left to cover
 * them. A reflection's lobe is twice as wide as that of the facets. */
LTL_INLINE ltl_lobes ltl_ggx_lobes(float alpha, float chance)
{
    float width = ltl_clamp(alpha, LTL_SMOOTH_ALPHA, 1);
    return (ltl_lobes){alpha < LTL_SMOOTH_ALPHA ? 0 : chance, 0.75f, 0.5f / (width * width) - 0.5f};
}

#endif
