/* An ideal mirror, which reflects the same share of light at every angle. */
#include "render/material.h"

struct mirror {
    ltl_rgb reflectance;
};

LTL_INLINE ltl_lobes lobes(const struct mirror *self, ltl_surface surface)
{
    return (ltl_lobes){.chance = 0};
}

LTL_INLINE ltl_response evaluate(const struct mirror *self, ltl_surface surface, ltl_vec3 incoming)
{
    return (ltl_response){ltl_splat(0), 0};
}

LTL_INLINE ltl_scatter sample(const struct mirror *self, ltl_surface surface, ltl_vec3 u)
{
    return (ltl_scatter){ltl_mirror(surface.outgoing), self->reflectance, LTL_DELTA, 1};
}

LTL_VECTORISE_MATERIAL(struct mirror, lobes, evaluate, sample);

static const ltl_parameter parameters[] = {
    {"Kr", LTL_RGB, offsetof(struct mirror, reflectance), "0.9", 0, 1,
     .meaning = "The share of light that is reflected"},
    {0},
};

const ltl_material ltl_material_mirror = {
    .module = {.name = "mirror",
               .summary = "An ideal mirror",
               .formula = "reflects Kr at every angle",
               .bias = LTL_UNBIASED,
               .parameters = parameters},
    LTL_MATERIAL_FUNCTIONS,
};
