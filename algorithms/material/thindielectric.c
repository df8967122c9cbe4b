/* A pane of glass with no thickness. Light that passes is not bent, and the reflections between
 * its two faces add up to F + (1 - F)^2 F / (1 - F^2) = 2 F / (1 + F). */
#include "material/fresnel.h"

struct thindielectric {
    float eta;
};

LTL_INLINE ltl_lobes lobes(const struct thindielectric *self, ltl_surface surface)
{
    return (ltl_lobes){.chance = 0};
}

LTL_INLINE ltl_response evaluate(const struct thindielectric *self, ltl_surface surface,
                                 ltl_vec3 incoming)
{
    return (ltl_response){ltl_splat(0), 0};
}

LTL_INLINE ltl_scatter sample(const struct thindielectric *self, ltl_surface surface, ltl_vec3 u)
{
    float once = ltl_fresnel(surface.outgoing.z, self->eta);
    bool reflects = u.z < 2 * once / (1 + once);
    return (ltl_scatter){
        ltl_select(reflects, ltl_mirror(surface.outgoing), ltl_negate(surface.outgoing)),
        ltl_splat(1), LTL_DELTA, 1};
}

LTL_VECTORISE_MATERIAL(struct thindielectric, lobes, evaluate, sample);

static const ltl_parameter parameters[] = {
    {"eta", LTL_FLOAT, offsetof(struct thindielectric, eta), "1.5", 0.01, 100,
     .meaning = "The index of refraction"},
    {0},
};

const ltl_material ltl_material_thindielectric = {
    .module = {.name = "thindielectric",
               .summary = "A thin pane of glass",
               .formula = "reflects 2 F / (1 + F), and passes the rest straight on",
               .bias = LTL_UNBIASED,
               .parameters = parameters},
    .transmits = true,
    LTL_MATERIAL_FUNCTIONS,
};
