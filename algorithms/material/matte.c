/* pbrt-v3's matte: Oren and Nayar's qualitative model of a surface of diffuse grooves.
 *
 *     f = Kd / pi (A + B max(0, cos(difference in azimuth)) sin(larger angle) tan(smaller angle))
 *
 * A and B are fits, and a white surface with a small sigma gains up to 2% at grazing angles.
 */
#include "material/pbrt_v3.h"

struct matte {
    ltl_rgb diffuse, scale;
    float sigma;
};

LTL_INLINE ltl_lobes lobes(const struct matte *self, ltl_surface surface)
{
    return (ltl_lobes){.chance = 1};
}

LTL_INLINE ltl_response evaluate(const struct matte *self, ltl_surface surface, ltl_vec3 incoming)
{
    ltl_vec3 outgoing = surface.outgoing;
    float sigma2 = ltl_square(self->sigma * (LTL_PI / 180));
    float a = 1 - 0.5f * sigma2 / (sigma2 + 0.33f), b = 0.45f * sigma2 / (sigma2 + 0.09f);
    float backwards = ltl_max(outgoing.x * incoming.x + outgoing.y * incoming.y, 0);
    float f = (a + b * ltl_ratio(backwards, ltl_max(outgoing.z, incoming.z))) / LTL_PI;
    return (ltl_response){ltl_scale(ltl_mul(self->diffuse, self->scale), incoming.z > 0 ? f : 0),
                          ltl_cosine_pdf(incoming)};
}

LTL_INLINE ltl_scatter sample(const struct matte *self, ltl_surface surface, ltl_vec3 u)
{
    ltl_vec3 incoming = ltl_square_to_cosine((ltl_vec2){u.x, u.y});
    return ltl_scatter_to(incoming, evaluate(self, surface, incoming));
}

LTL_VECTORISE_MATERIAL(struct matte, lobes, evaluate, sample);

static const ltl_parameter parameters[] = {
    LTL_V3_COLOUR(struct matte, "Kd", diffuse, "0.5", "The colour"),
    {"sigma", LTL_FLOAT, offsetof(struct matte, sigma), "0", 0, 90,
     .meaning = "The standard deviation of the grooves' slopes, in degrees; 0 is Lambert's"},
    LTL_V3_SCALE(struct matte),
    {0},
};

const ltl_material ltl_material_matte = {
    .module = {.name = "matte",
               .summary = "pbrt-v3's rough diffuse surface, which can gain a little energy",
               .formula = "f = Kd / pi (A + B max(0, cos phi) sin alpha tan beta)",
               .citation = "Oren and Nayar 1994, Generalization of Lambert's reflectance model",
               .bias = LTL_UNBIASED,
               .parameters = parameters},
    .gains_energy = true,
    LTL_MATERIAL_FUNCTIONS,
};
