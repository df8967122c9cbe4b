/* Paper or a leaf: Lambert's surface on both sides. f = reflectance / pi towards the light's side,
 * and transmittance / pi towards the other. As in pbrt, nothing keeps their sum below 1. */
#include "render/material.h"

struct diffusetransmission {
    ltl_rgb reflectance, transmittance;
    float scale;
};

LTL_INLINE ltl_rgb scaled(const struct diffusetransmission *self, ltl_rgb share)
{
    return ltl_min3(ltl_scale(share, self->scale), ltl_splat(1));
}

LTL_INLINE ltl_lobes lobes(const struct diffusetransmission *self, ltl_surface surface)
{
    float reflected = ltl_largest(scaled(self, self->reflectance));
    return (ltl_lobes){
        .chance = ltl_ratio(reflected, reflected + ltl_largest(scaled(self, self->transmittance)))};
}

LTL_INLINE ltl_response evaluate(const struct diffusetransmission *self, ltl_surface surface,
                                 ltl_vec3 incoming)
{
    bool reflects = incoming.z > 0;
    float chance = lobes(self, surface).chance;
    return (ltl_response){
        ltl_scale(scaled(self, ltl_select(reflects, self->reflectance, self->transmittance)),
                  1 / LTL_PI),
        (reflects ? chance : 1 - chance) * fabsf(incoming.z) / LTL_PI};
}

LTL_INLINE ltl_scatter sample(const struct diffusetransmission *self, ltl_surface surface,
                              ltl_vec3 u)
{
    ltl_vec3 incoming = ltl_square_to_cosine((ltl_vec2){u.x, u.y});
    incoming.z *= u.z < lobes(self, surface).chance ? 1 : -1;
    return ltl_scatter_to(incoming, evaluate(self, surface, incoming));
}

LTL_VECTORISE_MATERIAL(struct diffusetransmission, lobes, evaluate, sample);

static const ltl_parameter parameters[] = {
    {"reflectance", LTL_RGB, offsetof(struct diffusetransmission, reflectance), "0.25", 0, 1,
     .meaning = "The share of light that is reflected"},
    {"transmittance", LTL_RGB, offsetof(struct diffusetransmission, transmittance), "0.25", 0, 1,
     .meaning = "The share that passes through"},
    {"scale", LTL_FLOAT, offsetof(struct diffusetransmission, scale), "1", 0, 1000,
     .meaning = "Multiplies both"},
    {0},
};

const ltl_material ltl_material_diffusetransmission = {
    .module = {.name = "diffusetransmission",
               .summary = "Matte and translucent, like paper",
               .formula =
                   "f = reflectance / pi on the light's side, transmittance / pi on the other",
               .bias = LTL_UNBIASED,
               .parameters = parameters},
    .transmits = true,
    LTL_MATERIAL_FUNCTIONS,
};
