/* The modified Phong model: f = kd / pi + ks (a + 2) / (2 pi) cos^a(psi).
 *
 * psi is the angle from the mirror direction. The factor makes the lobe reflect exactly ks at
 * normal incidence, and less at any other angle, so capping kd at 1 - ks conserves energy.
 */
#include "render/material.h"

struct phong {
    ltl_rgb kd, ks;
    float exponent;
};

LTL_INLINE ltl_rgb capped_kd(const struct phong *self)
{
    return ltl_min3(self->kd, ltl_sub(ltl_splat(1), self->ks));
}

/* Each lobe is chosen by its mean reflectance. A black surface counts as diffuse. */
LTL_INLINE ltl_lobes lobes(const struct phong *self, ltl_surface surface)
{
    float glossy = ltl_mean(self->ks);
    return (ltl_lobes){1, ltl_ratio(glossy, glossy + ltl_mean(capped_kd(self))), self->exponent};
}

LTL_INLINE ltl_response evaluate(const struct phong *self, ltl_surface surface, ltl_vec3 incoming)
{
    float a = self->exponent, gloss = lobes(self, surface).gloss;
    float lobe = ltl_lobe(incoming, ltl_mirror(surface.outgoing), a) / (2 * LTL_PI);
    ltl_rgb f = ltl_along(ltl_scale(capped_kd(self), 1 / LTL_PI), self->ks, (a + 2) * lobe);
    float pdf = gloss * (a + 1) * lobe + (1 - gloss) * ltl_cosine_pdf(incoming);
    return (ltl_response){ltl_select(incoming.z > 0, f, ltl_splat(0)), incoming.z > 0 ? pdf : 0};
}

LTL_INLINE ltl_scatter sample(const struct phong *self, ltl_surface surface, ltl_vec3 u)
{
    ltl_vec2 square = {u.x, u.y};
    ltl_vec3 incoming =
        ltl_select(u.z < lobes(self, surface).gloss,
                   ltl_square_to_lobe(square, ltl_mirror(surface.outgoing), self->exponent),
                   ltl_square_to_cosine(square));
    return ltl_scatter_to(incoming, evaluate(self, surface, incoming));
}

LTL_VECTORISE_MATERIAL(struct phong, lobes, evaluate, sample);

static const ltl_parameter parameters[] = {
    {"Kd", LTL_RGB, offsetof(struct phong, kd), "0.25", 0, 1,
     .meaning = "Diffuse reflectance; capped at 1 - Ks"},
    {"Ks", LTL_RGB, offsetof(struct phong, ks), "0.25", 0, 1,
     .meaning = "Glossy reflectance at normal incidence"},
    {"exponent", LTL_FLOAT, offsetof(struct phong, exponent), "30", 0, 100000,
     .meaning = "The power of the cosine; higher is sharper"},
    {0},
};

const ltl_material ltl_material_phong = {
    .module = {.name = "phong",
               .summary = "Modified Phong: a diffuse part and a glossy lobe",
               .formula = "f = Kd / pi + Ks (a + 2) / (2 pi) cos^a(psi)",
               .citation = "Lafortune and Willems 1994, Using the modified Phong reflectance model "
                           "for physically based rendering",
               .bias = LTL_UNBIASED,
               .parameters = parameters},
    LTL_MATERIAL_FUNCTIONS,
};
