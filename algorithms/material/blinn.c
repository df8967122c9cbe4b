/* The modified Blinn-Phong model, that of MTL files: f = kd / pi + ks N cos^a(theta).
 *
 * theta is the angle from the normal to the half vector, so the lobe is twice as wide as Phong's
 * of the same exponent. N makes it reflect exactly ks at normal incidence, and less at any other
 * angle, so capping kd at 1 - ks conserves energy.
 */
#include "render/material.h"

struct blinn {
    ltl_rgb kd, ks;
    float exponent;
};

LTL_INLINE ltl_rgb capped_kd(const struct blinn *self)
{
    return ltl_min3(self->kd, ltl_sub(ltl_splat(1), self->ks));
}

/* Each lobe is chosen by its mean reflectance. A black surface counts as diffuse. */
LTL_INLINE ltl_lobes lobes(const struct blinn *self, ltl_surface surface)
{
    float glossy = ltl_mean(self->ks);
    return (ltl_lobes){1, ltl_ratio(glossy, glossy + ltl_mean(capped_kd(self))),
                       self->exponent / 4};
}

LTL_INLINE ltl_response evaluate(const struct blinn *self, ltl_surface surface, ltl_vec3 incoming)
{
    float a = self->exponent, gloss = lobes(self, surface).gloss;
    ltl_vec3 sum = ltl_add(surface.outgoing, incoming);
    float lobe = ltl_lobe(ltl_normalise(sum), (ltl_vec3){0, 0, 1}, a) / (2 * LTL_PI);
    float normalisation = (a + 2) * (a + 4) / (4 * (a + ltl_pow(0.5f, a / 2)));
    ltl_rgb f = ltl_along(ltl_scale(capped_kd(self), 1 / LTL_PI), self->ks, normalisation * lobe);
    /* Half vectors per steradian of `incoming` are 1 / (4 cos), and |sum| is twice that cosine. */
    float glossy = ltl_ratio((a + 1) * lobe, 2 * ltl_length(sum));
    float pdf = ltl_mix(ltl_cosine_pdf(incoming), glossy, gloss);
    return (ltl_response){ltl_select(incoming.z > 0, f, ltl_splat(0)), incoming.z > 0 ? pdf : 0};
}

LTL_INLINE ltl_scatter sample(const struct blinn *self, ltl_surface surface, ltl_vec3 u)
{
    ltl_vec2 square = {u.x, u.y};
    ltl_vec3 half = ltl_square_to_lobe(square, (ltl_vec3){0, 0, 1}, self->exponent);
    ltl_vec3 incoming =
        ltl_select(u.z < lobes(self, surface).gloss, ltl_reflect(surface.outgoing, half),
                   ltl_square_to_cosine(square));
    return ltl_scatter_to(incoming, evaluate(self, surface, incoming));
}

LTL_VECTORISE_MATERIAL(struct blinn, lobes, evaluate, sample);

static const ltl_parameter parameters[] = {
    {"Kd", LTL_RGB, offsetof(struct blinn, kd), "0.25", 0, 1,
     .meaning = "Diffuse reflectance; capped at 1 - Ks"},
    {"Ks", LTL_RGB, offsetof(struct blinn, ks), "0.25", 0, 1,
     .meaning = "Glossy reflectance at normal incidence"},
    {"exponent", LTL_FLOAT, offsetof(struct blinn, exponent), "100", 0, 100000,
     .meaning = "The power of the half vector's cosine; higher is sharper"},
    {0},
};

const ltl_material ltl_material_blinn = {
    .module = {.name = "blinn",
               .summary = "Modified Blinn-Phong: a diffuse part and a lobe of half vectors",
               .formula = "f = Kd / pi + Ks (a + 2) (a + 4) / (8 pi (a + 2^(-a/2))) cos^a(theta)",
               .citation = "Blinn 1977, Models of light reflection for computer synthesized "
                           "pictures",
               .bias = LTL_UNBIASED,
               .parameters = parameters},
    LTL_MATERIAL_FUNCTIONS,
};
