/* Metal: Fresnel reflection at a complex index of refraction, from a mirror or from GGX facets.
 *
 *     f = F(outgoing . facet) D(facet) G / (4 cos cos), the facet halfway between the directions
 */
#include "material/ggx.h"

struct conductor {
    ltl_rgb eta, k, reflectance; /* each is -1 if not given */
    float roughness;
    int remap;
};

/* The exact reflectance for unpolarised light, with w^2 = (eta + ik)^2 - sin^2. */
LTL_INLINE float fresnel(float cosine, float eta, float k)
{
    float cos2 = cosine * cosine, sin2 = 1 - cos2, real = eta * eta - k * k - sin2;
    float norm = sqrtf(real * real + ltl_square(2 * eta * k));      /* |w|^2 */
    float cross = 2 * cosine * ltl_safe_sqrt(0.5f * (norm + real)); /* 2 cos Re(w) */
    float perpendicular = ltl_ratio(norm + cos2 - cross, norm + cos2 + cross);
    float base = cos2 * norm + sin2 * sin2;
    return ltl_max(perpendicular * ltl_ratio(base, base + cross * sin2), 0);
}

/* A given reflectance is that at normal incidence, of a metal with eta = 1. */
LTL_INLINE float channel(float cosine, float eta, float k, float reflectance, ltl_vec2 copper)
{
    float r = ltl_clamp(reflectance, 0, 0.9999f), fitted_k = 2 * sqrtf(r / (1 - r));
    eta = eta < 0 ? copper.x : eta;
    k = k < 0 ? copper.y : k;
    return fresnel(cosine, reflectance < 0 ? eta : 1, reflectance < 0 ? k : fitted_k);
}

LTL_INLINE ltl_rgb reflectance(const struct conductor *self, float cosine)
{
    ltl_rgb eta = self->eta, k = self->k, r = self->reflectance;
    return (ltl_rgb){channel(cosine, eta.x, k.x, r.x, (ltl_vec2){0.2004f, 3.9129f}),
                     channel(cosine, eta.y, k.y, r.y, (ltl_vec2){0.9240f, 2.4528f}),
                     channel(cosine, eta.z, k.z, r.z, (ltl_vec2){1.1022f, 2.1422f})};
}

LTL_INLINE ltl_lobes lobes(const struct conductor *self, ltl_surface surface)
{
    return ltl_ggx_lobes(ltl_ggx_alpha(self->roughness, self->remap), 1);
}

LTL_INLINE ltl_response evaluate(const struct conductor *self, ltl_surface surface,
                                 ltl_vec3 incoming)
{
    float alpha = ltl_ggx_alpha(self->roughness, self->remap);
    ltl_vec3 outgoing = surface.outgoing, facet = ltl_normalise(ltl_add(outgoing, incoming));
    float quarter_density = 0.25f * ltl_ggx_density(alpha, facet);
    ltl_rgb f = ltl_scale(reflectance(self, ltl_dot(outgoing, facet)),
                          quarter_density * ltl_ggx_visibility(alpha, outgoing, incoming));
    float pdf = quarter_density * ltl_ggx_exposure(alpha, outgoing);
    bool reflects = (alpha >= LTL_SMOOTH_ALPHA) & (incoming.z > 0);
    return (ltl_response){ltl_select(reflects, f, ltl_splat(0)), reflects ? pdf : 0};
}

LTL_INLINE ltl_scatter sample(const struct conductor *self, ltl_surface surface, ltl_vec3 u)
{
    float alpha = ltl_ggx_alpha(self->roughness, self->remap);
    ltl_vec3 outgoing = surface.outgoing;
    ltl_vec3 incoming =
        ltl_reflect(outgoing, ltl_ggx_sample(alpha, outgoing, (ltl_vec2){u.x, u.y}));
    ltl_scatter mirror = {ltl_mirror(outgoing), reflectance(self, outgoing.z), LTL_DELTA, 1};
    return ltl_select_scatter(alpha < LTL_SMOOTH_ALPHA, mirror,
                              ltl_scatter_to(incoming, evaluate(self, surface, incoming)));
}

LTL_VECTORISE_MATERIAL(struct conductor, lobes, evaluate, sample);

static bool validate(const void *values, GError **error)
{
    const struct conductor *self = values;
    return self->reflectance.x < 0 || (self->eta.x < 0 && self->k.x < 0) ||
           ltl_fail(error, "a conductor takes a reflectance, or eta and k, but not both");
}

static const ltl_parameter parameters[] = {
    {"eta", LTL_RGB, offsetof(struct conductor, eta), NULL, 0, 1000,
     .meaning = "The index of refraction; copper's if not given"},
    {"k", LTL_RGB, offsetof(struct conductor, k), NULL, 0, 1000,
     .meaning = "The extinction coefficient; copper's if not given"},
    {"reflectance", LTL_RGB, offsetof(struct conductor, reflectance), NULL, 0, 1,
     .meaning = "The colour at normal incidence, in place of eta and k"},
    LTL_GGX_PARAMETERS(struct conductor),
    {0},
};

const ltl_material ltl_material_conductor = {
    .module = {.name = "conductor",
               .summary = "Metal, smooth or rough",
               .formula = "f = F D G / (4 cos cos), with the GGX distribution",
               .citation = "Heitz 2014, Understanding the masking-shadowing function in "
                           "microfacet-based BRDFs",
               .bias = LTL_UNBIASED,
               .parameters = parameters,
               .validate = validate},
    LTL_MATERIAL_FUNCTIONS,
};
