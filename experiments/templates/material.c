/* A material. Scenes name it, with its parameters, in a Material directive.
 *
 *     ltlab check NAME.c
 *     ltlab render cornell --material diffuse=NAME --plugin NAME.c -o NAME.png
 *
 * Directions are unit vectors, and z is the normal. `surface.outgoing` points at the viewer. For
 * fast vector code, mark functions LTL_INLINE, choose with ?: or ltl_select, and use ltl_pow and
 * ltl_turn in place of powf, cosf and sinf.
 */
#include "render/material.h"

/* Numbers, colours and switches only. A texture may give any number or colour. */
struct values {
    ltl_rgb reflectance;
    float darkening;
};

/* All of its samples are non-delta reflection, and none lies in a glossy lobe. */
LTL_INLINE ltl_lobes lobes(const struct values *self, ltl_surface surface)
{
    return (ltl_lobes){.chance = 1, .gloss = 0};
}

/* The BSDF without the cosine, and the density of `sample`, both per steradian. */
LTL_INLINE ltl_response evaluate(const struct values *self, ltl_surface surface, ltl_vec3 incoming)
{
    float f = ltl_pow(surface.outgoing.z * incoming.z, self->darkening) / LTL_PI;
    return (ltl_response){ltl_scale(self->reflectance, f), ltl_cosine_pdf(incoming)};
}

/* Picks a direction with u.x and u.y; ltl_scatter_to gives it the weight f cos / pdf. */
LTL_INLINE ltl_scatter sample(const struct values *self, ltl_surface surface, ltl_vec3 u)
{
    ltl_vec3 incoming = ltl_square_to_cosine((ltl_vec2){u.x, u.y});
    return ltl_scatter_to(incoming, evaluate(self, surface, incoming));
}

LTL_VECTORISE_MATERIAL(struct values, lobes, evaluate, sample);

/* Name, type, field, default and range. */
static const ltl_parameter parameters[] = {
    {"reflectance", LTL_RGB, offsetof(struct values, reflectance), "0.5", 0, 1,
     .meaning = "Its colour"},
    {"darkening", LTL_FLOAT, offsetof(struct values, darkening), "0.5", 0, 10,
     .meaning = "0 is Lambert's surface"},
    {0},
};

static const ltl_material descriptor = {
    .module = {.name = "NAME",
               .summary = "Matte, and darker towards its edges",
               .formula = "f = reflectance / pi (cos cos)^darkening",
               .bias = LTL_UNBIASED,
               .parameters = parameters},
    .transmits = false,
    LTL_MATERIAL_FUNCTIONS,
};

LTL_PLUGIN(descriptor);
