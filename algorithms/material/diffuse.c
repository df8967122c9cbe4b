/* Lambert's surface, equally bright from every side: f = reflectance / pi. */
#include "render/material.h"

struct diffuse {
    ltl_rgb reflectance;
};

LTL_INLINE ltl_lobes lobes(const struct diffuse *self, ltl_surface surface)
{
    return (ltl_lobes){.chance = 1};
}

LTL_INLINE ltl_response evaluate(const struct diffuse *self, ltl_surface surface, ltl_vec3 incoming)
{
    return (ltl_response){ltl_scale(self->reflectance, incoming.z > 0 ? 1 / LTL_PI : 0),
                          ltl_cosine_pdf(incoming)};
}

LTL_INLINE ltl_scatter sample(const struct diffuse *self, ltl_surface surface, ltl_vec3 u)
{
    ltl_vec3 incoming = ltl_square_to_cosine((ltl_vec2){u.x, u.y});
    return (ltl_scatter){incoming, self->reflectance, ltl_cosine_pdf(incoming), 1};
}

LTL_VECTORISE_MATERIAL(struct diffuse, lobes, evaluate, sample);

static const ltl_parameter parameters[] = {
    {"reflectance", LTL_RGB, offsetof(struct diffuse, reflectance), "0.5", 0, 1,
     .meaning = "The share of light that is reflected"},
    {0},
};

const ltl_material ltl_material_diffuse = {
    .module = {.name = "diffuse",
               .summary = "Lambert's matte surface",
               .formula = "f = reflectance / pi",
               .bias = LTL_UNBIASED,
               .parameters = parameters},
    LTL_MATERIAL_FUNCTIONS,
};
