/* Glass: Fresnel reflection and Snell refraction, at a smooth surface or at GGX facets.
 *
 * A beam narrows as it enters the denser side, which concentrates radiance by eta^2. Paths run
 * from the eye, against the light, so their weight is divided by eta^2.
 */
#include "material/fresnel.h"
#include "material/ggx.h"

struct dielectric {
    float eta, roughness;
    int remap;
};

/* The index beyond the surface over that on the viewer's side. */
LTL_INLINE float relative_eta(const struct dielectric *self, ltl_surface surface)
{
    float inverse = 1 / self->eta;
    return surface.side > 0 ? self->eta : inverse;
}

/* Between equal indices light goes straight on, however rough the surface. */
LTL_INLINE float width(const struct dielectric *self)
{
    float alpha = ltl_ggx_alpha(self->roughness, self->remap);
    return self->eta == 1 ? 0 : alpha;
}

LTL_INLINE ltl_vec3 refract(ltl_vec3 outgoing, ltl_vec3 normal, float eta)
{
    float cosine = ltl_dot(outgoing, normal);
    return ltl_along(ltl_scale(outgoing, -1 / eta), normal,
                     cosine / eta - ltl_cosine_beyond(cosine, eta));
}

/* Reflection is chosen by the mean surface's Fresnel term. Facets tilt away from that surface, so
 * the rougher it is, the more chance is kept for both outcomes. */
LTL_INLINE ltl_lobes lobes(const struct dielectric *self, ltl_surface surface)
{
    float alpha = width(self), least = ltl_min(0.05f + 0.6f * alpha, 0.3f);
    float mean = ltl_fresnel(surface.outgoing.z, relative_eta(self, surface));
    return ltl_ggx_lobes(alpha, ltl_clamp(mean, least, 1 - least));
}

LTL_INLINE ltl_response evaluate(const struct dielectric *self, ltl_surface surface,
                                 ltl_vec3 incoming)
{
    bool reflects = incoming.z > 0;
    float alpha = width(self), eta = relative_eta(self, surface), bend = reflects ? 1 : eta;
    ltl_vec3 outgoing = surface.outgoing;
    ltl_vec3 facet =
        ltl_facing(ltl_normalise(ltl_along(outgoing, incoming, bend)), (ltl_vec3){0, 0, 1});
    float cos_out = ltl_dot(outgoing, facet), cos_in = ltl_dot(incoming, facet);

    /* Facet normals per steradian of `incoming`; for reflection this is 1 / (4 cos_in). */
    float jacobian = fabsf(cos_in) / ltl_square(cos_in + cos_out / bend);
    float facets = ltl_ggx_density(alpha, facet) * cos_out * jacobian;
    float reflected = ltl_fresnel(cos_out, eta), chance = lobes(self, surface).chance;
    float f = facets * ltl_ggx_visibility(alpha, outgoing, incoming) *
              (reflects ? reflected : (1 - reflected) / (eta * eta));
    float pdf = facets * ltl_ggx_exposure(alpha, outgoing) * (reflects ? chance : 1 - chance);

    bool is_possible = (alpha >= LTL_SMOOTH_ALPHA) & (cos_out > 0) & (cos_in * incoming.z > 0);
    return (ltl_response){ltl_splat(is_possible ? f : 0), is_possible ? pdf : 0};
}

LTL_INLINE ltl_scatter sample_smooth(ltl_vec3 outgoing, float eta, float u)
{
    ltl_scatter reflected = {ltl_mirror(outgoing), ltl_splat(1), LTL_DELTA, 1};
    ltl_scatter refracted = {refract(outgoing, (ltl_vec3){0, 0, 1}, eta),
                             ltl_splat(1 / (eta * eta)), LTL_DELTA, eta};
    return ltl_select_scatter(u < ltl_fresnel(outgoing.z, eta), reflected, refracted);
}

LTL_INLINE ltl_scatter sample(const struct dielectric *self, ltl_surface surface, ltl_vec3 u)
{
    float alpha = width(self), eta = relative_eta(self, surface);
    ltl_vec3 outgoing = surface.outgoing;
    ltl_vec3 facet = ltl_ggx_sample(alpha, outgoing, (ltl_vec2){u.x, u.y});
    bool reflects = u.z < lobes(self, surface).chance;
    ltl_vec3 incoming =
        ltl_select(reflects, ltl_reflect(outgoing, facet), refract(outgoing, facet, eta));

    /* It fails if it leaves on the wrong side, or the facet cannot refract. */
    float beyond = ltl_cosine_beyond(ltl_dot(outgoing, facet), eta);
    float margin = reflects ? incoming.z : ltl_min(-incoming.z, beyond);
    ltl_response response = evaluate(self, surface, incoming);
    response.pdf = margin > 0 ? response.pdf : 0;
    ltl_scatter rough = ltl_scatter_to(incoming, response);
    rough.eta = reflects ? 1 : eta;
    return ltl_select_scatter(alpha < LTL_SMOOTH_ALPHA, sample_smooth(outgoing, eta, u.z), rough);
}

LTL_VECTORISE_MATERIAL(struct dielectric, lobes, evaluate, sample);

static const ltl_parameter parameters[] = {
    {"eta", LTL_FLOAT, offsetof(struct dielectric, eta), "1.5", 0.01, 100,
     .meaning = "The index of refraction behind the surface, over that in front"},
    LTL_GGX_PARAMETERS(struct dielectric),
    {0},
};

const ltl_material ltl_material_dielectric = {
    .module = {.name = "dielectric",
               .summary = "Glass, smooth or rough",
               .formula = "f = F D G / (4 cos cos), and its counterpart for refraction",
               .citation = "Walter, Marschner, Li and Torrance 2007, Microfacet models for "
                           "refraction through rough surfaces",
               .bias = LTL_UNBIASED,
               .parameters = parameters},
    .transmits = true,
    LTL_MATERIAL_FUNCTIONS,
};
