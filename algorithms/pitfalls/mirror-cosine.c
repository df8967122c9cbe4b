/* PITFALL: a perfect mirror whose weight is multiplied by the cosine.
 *
 * The rendering equation has a cosine, but a mirror's BSDF is a delta divided by that cosine, so
 * the two cancel. With it, a mirror ball in a furnace averages 2/3 and has a dark rim.
 */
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
    return (ltl_scatter){ltl_mirror(surface.outgoing),
                         ltl_scale(self->reflectance, surface.outgoing.z), LTL_DELTA, 1};
}

LTL_VECTORISE_MATERIAL(struct mirror, lobes, evaluate, sample);

static const ltl_parameter parameters[] = {
    {"Kr", LTL_RGB, offsetof(struct mirror, reflectance), "1", 0, 1,
     .meaning = "The share of light that should be reflected"},
    {0},
};

const ltl_material ltl_material_mirror_cosine = {
    .module = {.name = "mirror-cosine",
               .summary = "A mirror that is multiplied by the cosine",
               .formula = "reflects Kr cos(theta), where it should reflect Kr",
               .bias = LTL_PITFALL,
               .parameters = parameters},
    LTL_MATERIAL_FUNCTIONS,
};
