/* A directions module: where does a path go next?
 *
 *     ltlab check NAME.c
 *     ltlab converge cornell path:nee=off,directions={uniform,NAME} --plugin NAME.c
 *
 * Directions are unit vectors, and z is the normal. `surface.outgoing` points at the viewer, and
 * `lobes` outlines the material. For fast vector code, mark functions LTL_INLINE, choose with ?:
 * and use ltl_pow and ltl_turn in place of powf, cosf and sinf.
 */
#include "render/directions.h"

struct settings {
    float power;
};

/* Turns uniform numbers in [0, 1) into a direction. u.z is spare, for choosing a lobe. */
LTL_INLINE ltl_vec3 sample(const struct settings *self, ltl_surface surface, ltl_lobes lobes,
                           ltl_vec3 u)
{
    float cos_theta = ltl_pow(1 - u.x, 1 / (self->power + 1));
    return ltl_polar(cos_theta, u.y);
}

/* The density of `sample`, per steradian. It must be positive wherever the material reflects. */
LTL_INLINE float pdf(const struct settings *self, ltl_surface surface, ltl_lobes lobes,
                     ltl_vec3 incoming)
{
    return (self->power + 1) / (2 * LTL_PI) * ltl_pow(incoming.z, self->power);
}

LTL_VECTORISE_DIRECTIONS(sample, pdf);

/* Name, type, field, default and range. A method sets this one with directions.power=2. */
static const ltl_parameter parameters[] = {
    {"power", LTL_FLOAT, offsetof(struct settings, power), "0.5", 0, 2, .meaning = "Of the cosine"},
    {0},
};

static const ltl_directions descriptor = {
    .module = {.name = "NAME",
               .summary = "In proportion to a power of the cosine",
               .formula = "p = (a + 1) / (2 pi) cos^a(theta)",
               .bias = LTL_UNBIASED,
               .parameters = parameters,
               .size = sizeof(struct settings)},
    LTL_DIRECTIONS_FUNCTIONS,
};

LTL_PLUGIN(descriptor);
