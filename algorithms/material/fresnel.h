/* How much unpolarised light a smooth surface reflects. */
#ifndef LTL_MATERIAL_FRESNEL_H
#define LTL_MATERIAL_FRESNEL_H

#include "render/material.h"

/* `eta` is the index beyond the surface over that before it. 0 under total internal reflection. */
LTL_INLINE float ltl_cosine_beyond(float cosine, float eta)
{
    return ltl_safe_sqrt(cosine * cosine + (eta * eta - 1)) / eta;
}

LTL_INLINE float ltl_fresnel(float cosine, float eta)
{
    float beyond = ltl_cosine_beyond(cosine, eta);
    float parallel = (eta * cosine - beyond) / (eta * cosine + beyond);
    float perpendicular = (cosine - eta * beyond) / (cosine + eta * beyond);
    return ltl_min(0.5f * (parallel * parallel + perpendicular * perpendicular), 1);
}

/* At the complex index eta + ik, with w^2 = (eta + ik)^2 - sin^2. */
LTL_INLINE float ltl_complex_fresnel(float cosine, float eta, float k)
{
    float cos2 = cosine * cosine, sin2 = 1 - cos2, real = eta * eta - k * k - sin2;
    float norm = sqrtf(real * real + ltl_square(2 * eta * k));      /* |w|^2 */
    float cross = 2 * cosine * ltl_safe_sqrt(0.5f * (norm + real)); /* 2 cos Re(w) */
    float perpendicular = ltl_ratio(norm + cos2 - cross, norm + cos2 + cross);
    float base = cos2 * norm + sin2 * sin2;
    return ltl_max(perpendicular * (1 - ltl_ratio(cross * sin2, base + cross * sin2)), 0);
}

/* The first member, `metal`, of a material's values. Each is -1 if not given. */
typedef struct {
    ltl_rgb eta, k, reflectance;
} ltl_metal;

/* clang-format off */
#define LTL_METAL_PARAMETERS(type, prefix)                                       \
    {prefix "eta", LTL_RGB, offsetof(type, metal.eta), NULL, 0, 1000,            \
     .meaning = "The metal's index of refraction; copper's if not given"},       \
    {prefix "k", LTL_RGB, offsetof(type, metal.k), NULL, 0, 1000,                \
     .meaning = "Its extinction coefficient; copper's if not given"},            \
    {"reflectance", LTL_RGB, offsetof(type, metal.reflectance), NULL, 0, 1,      \
     .meaning = "Its colour at normal incidence, in place of eta and k"}
/* clang-format on */

static inline bool ltl_metal_validate(const void *values, GError **error)
{
    const ltl_metal *metal = values;
    return metal->reflectance.x < 0 || (metal->eta.x < 0 && metal->k.x < 0) ||
           ltl_fail(error, "a conductor takes a reflectance, or eta and k, but not both");
}

/* A given reflectance is that at normal incidence, of a metal with eta = 1. */
LTL_INLINE float ltl_metal_channel(float cosine, float eta, float k, float reflectance,
                                   ltl_vec2 copper, float scale)
{
    float r = ltl_clamp(reflectance, 0, 0.9999f), fitted_k = 2 * sqrtf(r / (1 - r));
    eta = eta < 0 ? copper.x : eta;
    k = k < 0 ? copper.y : k;
    return ltl_complex_fresnel(cosine, scale * (reflectance < 0 ? eta : 1),
                               scale * (reflectance < 0 ? k : fitted_k));
}

/* `outside` is the index of what the metal lies in. */
LTL_INLINE ltl_rgb ltl_metal_reflectance(const ltl_metal *metal, float cosine, float outside)
{
    ltl_rgb eta = metal->eta, k = metal->k, r = metal->reflectance;
    float scale = 1 / outside;
    return (ltl_rgb){
        ltl_metal_channel(cosine, eta.x, k.x, r.x, (ltl_vec2){0.186f, 3.9129f}, scale),
        ltl_metal_channel(cosine, eta.y, k.y, r.y, (ltl_vec2){0.858f, 2.4528f}, scale),
        ltl_metal_channel(cosine, eta.z, k.z, r.z, (ltl_vec2){0.985f, 2.1422f}, scale)};
}

#endif
