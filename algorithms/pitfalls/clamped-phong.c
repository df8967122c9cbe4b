/* PITFALL: a Phong lobe whose sample weight is clamped to 1.
 *
 * The weight f cos / pdf is Ks (a + 2) / (a + 1) cos(theta), which passes Ks near the normal. That
 * looks like a gain of energy, but only its mean must stay below 1. Clamping it leaves an albedo of
 * 0.852, 0.978 and 0.9988 for a = 1, 15 and 300, where it should be 1.
 */
#include "render/material.h"

struct lobe {
    ltl_rgb ks;
    float exponent;
};

LTL_INLINE ltl_lobes lobes(const struct lobe *self, ltl_surface surface)
{
    return (ltl_lobes){1, 1, self->exponent};
}

LTL_INLINE ltl_response evaluate(const struct lobe *self, ltl_surface surface, ltl_vec3 incoming)
{
    float a = self->exponent, lobe = ltl_lobe_pdf(incoming, ltl_mirror(surface.outgoing), a);
    float pdf = incoming.z > 0 ? lobe : 0;
    return (ltl_response){ltl_scale(self->ks, (a + 2) / (a + 1) * pdf), pdf};
}

LTL_INLINE ltl_scatter sample(const struct lobe *self, ltl_surface surface, ltl_vec3 u)
{
    ltl_vec3 incoming =
        ltl_square_to_lobe((ltl_vec2){u.x, u.y}, ltl_mirror(surface.outgoing), self->exponent);
    ltl_scatter scatter = ltl_scatter_to(incoming, evaluate(self, surface, incoming));
    scatter.weight = ltl_min3(scatter.weight, self->ks);
    return scatter;
}

LTL_VECTORISE_MATERIAL(struct lobe, lobes, evaluate, sample);

static const ltl_parameter parameters[] = {
    {"Ks", LTL_RGB, offsetof(struct lobe, ks), "1", 0, 1,
     .meaning = "Reflectance at normal incidence"},
    {"exponent", LTL_FLOAT, offsetof(struct lobe, exponent), "15", 0, 100000,
     .meaning = "The power of the cosine"},
    {0},
};

const ltl_material ltl_material_clamped_phong = {
    .module = {.name = "clamped-phong",
               .summary = "A Phong lobe whose sample weight is clamped",
               .formula = "weight = Ks min((a + 2) / (a + 1) cos(theta), 1)",
               .bias = LTL_PITFALL,
               .parameters = parameters},
    LTL_MATERIAL_FUNCTIONS,
};
